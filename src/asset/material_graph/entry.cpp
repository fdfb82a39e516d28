#include "asset/material_graph/entry.h"

#include <algorithm>
#include <cmath>

#include "base/spelling.h"

namespace oriel::graph {

void Entry::require_object() const {
    if (json_ != nullptr && !json_->is_object()) fail("must be an object, in braces");
}

Entry Entry::operator[](std::string_view key) const {
    require_object();
    const bool present = json_ != nullptr && json_->contains(key);
    return {present ? &json_->at(key) : nullptr, fmt::format("{}: {}", place_, key)};
}

std::vector<std::pair<std::string, Entry>> Entry::named(std::string_view kind, std::string_view source) const {
    require_object();
    std::vector<std::pair<std::string, Entry>> entries;
    if (json_ == nullptr) return entries;
    for (const auto& [name, value] : json_->items()) {
        const Entry entry(&value, fmt::format("{}: {} \"{:.100}\"", source, kind, name));
        if (name.empty() || name.find('.') != std::string::npos) entry.fail("a name cannot be empty or hold a dot");
        entries.emplace_back(name, entry);
    }
    return entries;
}

void Entry::allow_only(const std::vector<std::string>& keys) const {
    require_object();
    if (json_ == nullptr) return;
    for (const auto& [key, value] : json_->items()) {
        if (std::ranges::find(keys, key) == keys.end()) fail("unknown key \"{:.100}\"; {}", key, suggest(key, keys));
    }
}

bool Entry::flag(bool otherwise) const {
    if (json_ == nullptr) return otherwise;
    if (!json_->is_boolean()) fail("must be true or false");
    return json_->get<bool>();
}

double Entry::number(double low, double high, double otherwise) const {
    if (json_ == nullptr) return otherwise;
    if (!json_->is_number() || json_->get<double>() < low || json_->get<double>() > high) {
        fail("must be a number from {:g} to {:g}", low, high);
    }
    return json_->get<double>();
}

uint Entry::whole(uint low, uint high, uint otherwise) const {
    const double value = number(low, high, otherwise);
    if (value != std::floor(value)) fail("must be a whole number");
    return uint(value);
}

std::string Entry::text() const {
    if (json_ == nullptr) return "";
    if (!json_->is_string()) fail("must be text, in quotes");
    return json_->get<std::string>();
}

uint Entry::choice(const std::vector<std::string>& names) const {
    if (json_ == nullptr) return 0;
    auto found = std::ranges::find(names, text());
    if (found == names.end()) found = std::ranges::find(names, lower_case(text()), lower_case);
    if (found == names.end()) fail("there is no \"{:.100}\"; {}", text(), suggest(text(), names));
    return uint(found - names.begin());
}

uint Entry::numbers(vec4& values) const {
    constexpr double largest = 1e30;
    const bool is_list = json_->is_array();
    if (is_list ? json_->empty() || json_->size() > 4 : !json_->is_number()) {
        fail("must be a number, or a list of up to four");
    }
    const uint count = is_list ? uint(json_->size()) : 1;
    for (uint index = 0; index < count; ++index) {
        values[int(index)] = float(Entry(is_list ? &json_->at(index) : json_, place_).number(-largest, largest, 0));
    }
    return count;
}

}  // namespace oriel::graph
