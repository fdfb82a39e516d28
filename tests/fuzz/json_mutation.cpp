#include "fuzz/json_mutation.h"

#include <nlohmann/json.hpp>

namespace oriel::test {
namespace {

using nlohmann::json;

std::vector<json*> values_in(json& root) {
    std::vector<json*> values = {&root};
    for (std::size_t next = 0; next < values.size(); ++next) {
        if (!values[next]->is_structured()) continue;
        for (json& child : *values[next]) values.push_back(&child);
    }
    return values;
}

}  // namespace

std::optional<std::string> mutate_json(std::string_view input, std::minstd_rand& random) {
    static const json edges =
        json::parse(R"([0, 1, -1, 2, 3, 4, 255, 256, 65535, 65536, 2147483647, 2147483648, 4294967295,
        4294967296, 18446744073709551615, 0.5, 1e-9, 1e-40, 1e-300, 1e9, 1e15, -1e15, 3e38, 1e300, true, null, "", "\u0000", [], {}])");
    const std::string_view text = input.substr(0, input.find('\0'));
    json root = json::parse(text, nullptr, false);
    if (!root.is_structured()) return std::nullopt;
    const std::vector<json*> values = values_in(root);
    json& chosen = *values[random() % values.size()];
    const json other = *values[random() % values.size()];
    const auto way = random() % 4;
    if (way < 2 && chosen.is_structured() && !chosen.empty()) {
        const auto child = std::next(chosen.begin(), std::ptrdiff_t(random() % chosen.size()));
        if (way == 0) chosen.erase(child);
        if (way == 1 && chosen.is_array()) chosen.push_back(json(*child));
        if (way == 1 && chosen.is_object() && other.is_object()) chosen.update(other);
    } else if (way == 0 && chosen.is_number()) {
        const double number = chosen.get<double>() + double(random() % 9) - 4;
        chosen = std::abs(number) < 1e15 && chosen.is_number_integer() ? json(std::int64_t(number)) : json(number);
    } else {
        chosen = chosen.type() == other.type() ? other : edges[random() % edges.size()];
    }
    return root.dump().append(input.substr(text.size()));
}

}  // namespace oriel::test
