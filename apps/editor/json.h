#pragma once

#include <nlohmann/json.hpp>

namespace oriel::editor {

/// Keys stay in the order of the field tables, and of the user's files.
using Json = nlohmann::ordered_json;

/// Parses the text of a scene file or a graph, which may hold comments.
inline Json parse_with_comments(std::string_view text) {
    return Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
}

inline bool has_comments(std::string_view text) {
    return !Json::accept(text) && Json::accept(text, /*ignore_comments=*/true);
}

}  // namespace oriel::editor
