#include "asset/material_graph/json_values.h"

#include <nlohmann/json.hpp>

namespace oriel::graph {

std::vector<std::pair<std::string, OrderedJsonCursor>> named_members(const OrderedJsonCursor& object,
                                                                     std::string_view kind, std::string_view source) {
    std::vector<std::pair<std::string, OrderedJsonCursor>> members;
    for (const std::string& name : object.keys()) {
        const OrderedJsonCursor member(object[name].json(), fmt::format("{}: {} \"{:.100}\"", source, kind, name));
        if (name.empty() || name.find('.') != std::string::npos) member.fail("a name cannot be empty or hold a dot");
        members.emplace_back(name, member);
    }
    return members;
}

uint read_numbers(const OrderedJsonCursor& entry, vec4& values) {
    constexpr double largest = 1e30;
    const nlohmann::ordered_json& json = entry.json();
    if (json.is_array() ? json.empty() || json.size() > 4 : !json.is_number()) {
        entry.fail("must be a number, or a list of up to four");
    }
    const uint count = json.is_array() ? uint(json.size()) : 1;
    for (uint index = 0; index < count; ++index) {
        const OrderedJsonCursor number(json.is_array() ? json[index] : json, entry.place());
        values[int(index)] = float(number.number_between(-largest, largest, 0));
    }
    return count;
}

}  // namespace oriel::graph
