#pragma once

#include <nlohmann/json.hpp>

#include "editor/space.h"

namespace oriel::editor {

/// Keys stay in the order of the field tables, and of the user's files.
using Json = nlohmann::ordered_json;

inline dvec3 vector_of(const Json& list) {
    return {list.at(0).get<double>(), list.at(1).get<double>(), list.at(2).get<double>()};
}
inline Json json_of(const dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}
inline Json json_of(const dquat& turn) {
    return {turn.x, turn.y, turn.z, turn.w};
}

inline bool is_list_of_objects(const Json& value) {
    return value.is_array() && std::ranges::all_of(value, &Json::is_object);
}

/// The value at a JSON pointer, or null if there is none.
inline const Json& value_at(const Json& json, const char* pointer) {
    static const Json absent;
    const Json::json_pointer place(pointer);
    return json.contains(place) ? json[place] : absent;
}

/// Parses the text of a scene file or a graph, which may hold comments.
inline Json parse_with_comments(std::string_view text) {
    return Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
}

/// Parses what a user has typed or pasted. Copying and writing JSON recurse, so absurdly deep text is refused.
inline Json parse_users_json(std::string_view text, bool allow_exceptions) {
    constexpr int max_depth = 1000;
    const auto check_depth = [](int depth, Json::parse_event_t, const Json&) {
        if (depth > max_depth) throw Error("the JSON is nested too deeply");
        return true;
    };
    return Json::parse(text, check_depth, allow_exceptions, /*ignore_comments=*/true);
}

inline bool has_comments(std::string_view text) {
    return !Json::accept(text) && Json::accept(text, /*ignore_comments=*/true);
}

}  // namespace oriel::editor
