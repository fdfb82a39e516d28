#include "base/json_cursor.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/spelling.h"

namespace oriel {

template <class Json>
BasicJsonCursor<Json> BasicJsonCursor<Json>::lenient() const {
    BasicJsonCursor cursor = *this;
    cursor.is_lenient_ = !is_strict_;
    return cursor;
}

template <class Json>
std::string BasicJsonCursor<Json>::with_place(std::string_view message) const {
    return fmt::format("{}{}{}", place_.empty() ? "the top level" : place_, is_strict_ ? ": " : " ", message);
}

template <class Json>
BasicJsonCursor<Json> BasicJsonCursor<Json>::child(const Json* value, std::string_view key) const {
    BasicJsonCursor cursor = *this;
    cursor.value_ = value && (is_strict_ || !value->is_null()) ? value : nullptr;
    cursor.place_ += is_strict_ ? ": " : "/";
    cursor.place_ += key;
    return cursor;
}

template <class Json>
void BasicJsonCursor<Json>::report_mismatch(std::string_view expected, bool has_fallback) const {
    if (!value_) fail("is missing");
    const std::string flaw = value_->is_number() ? describe("must be {}, not {}", expected, dump())
                                                 : describe("must be {}, not a JSON {}", expected, value_->type_name());
    if (!is_lenient_ || !has_fallback) oriel::fail("{}", flaw);
    diagnostics_->warn(flaw + "; it is ignored");
}

template <class Json>
bool BasicJsonCursor<Json>::has_members() const {
    if (value_ && value_->is_object()) return true;
    // PHP and Lua write an empty object as an empty array.
    if (value_ && (is_strict_ || !value_->empty())) report_mismatch("an object", true);
    return false;
}

template <class Json>
BasicJsonCursor<Json> BasicJsonCursor<Json>::operator[](std::string_view key) const {
    if (!has_members()) return child(nullptr, key);
    const auto member = value_->find(key);
    return child(member == value_->end() ? nullptr : &*member, key);
}

template <class Json>
std::vector<std::string> BasicJsonCursor<Json>::keys() const {
    std::vector<std::string> names;
    if (!has_members()) return names;
    for (auto member = value_->begin(); member != value_->end(); ++member) names.push_back(member.key());
    return names;
}

template <class Json>
void BasicJsonCursor<Json>::allow_only(const std::vector<std::string>& allowed) const {
    for (const std::string& key : keys()) {
        if (std::ranges::find(allowed, key) != allowed.end()) continue;
        fail("unknown key \"{:.100}\"; {}", key, suggest(key, allowed));
    }
}

template <class Json>
const BasicJsonCursor<Json>& BasicJsonCursor<Json>::required() const {
    if (!value_) fail("is missing");
    return *this;
}

template <class Json>
std::size_t BasicJsonCursor<Json>::size() const {
    if (value_ && value_->is_array()) return value_->size();
    if (value_ && (is_strict_ || !value_->empty())) report_mismatch("an array", true);
    return 0;
}

template <class Json>
BasicJsonCursor<Json> BasicJsonCursor<Json>::at(std::size_t index) const {
    return child(index < size() ? &(*value_)[index] : nullptr, std::to_string(index));
}

template <class Json>
std::vector<BasicJsonCursor<Json>> BasicJsonCursor<Json>::items() const {
    std::vector<BasicJsonCursor> cursors(size());
    for (std::size_t i = 0; i < cursors.size(); ++i) cursors[i] = at(i);
    return cursors;
}

template <class Json>
bool BasicJsonCursor<Json>::boolean(bool fallback) const {
    if (!value_) return fallback;
    if (value_->is_boolean()) return value_->template get<bool>();
    const bool is_true = *value_ == 1 || *value_ == "true";
    if (is_strict_ || (!is_true && *value_ != 0 && *value_ != "false")) {
        report_mismatch("true or false", true);
        return fallback;
    }
    diagnostics_->warn(describe("is {}; it is read as {}", dump(), is_true));
    return is_true;
}

template <class Json>
std::string_view BasicJsonCursor<Json>::text(std::optional<std::string_view> fallback) const {
    if (value_ && value_->is_string()) return value_->template get_ref<const std::string&>();
    if (value_ || !fallback) report_mismatch("a string", fallback.has_value());
    return fallback.value_or("");
}

template <class Json>
uint BasicJsonCursor<Json>::choice(const std::vector<std::string>& names) const {
    if (!value_) return 0;
    auto found = std::ranges::find(names, text());
    if (found == names.end()) found = std::ranges::find(names, lower_case(text()), lower_case);
    if (found == names.end()) fail("there is no \"{:.100}\"; {}", text(), suggest(text(), names));
    return uint(found - names.begin());
}

template <class Json>
double BasicJsonCursor<Json>::number(std::optional<double> fallback) const {
    if (!value_ && fallback) return *fallback;
    std::optional<double> value;
    if (value_ && value_->is_number()) value = value_->template get<double>();
    if (value_ && value_->is_string() && !is_strict_) {
        const std::string_view digits = text();
        double read = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), read);
        if (error == std::errc() && end == digits.data() + digits.size()) value = read;
        if (value) diagnostics_->warn(describe("is a number in quotes; it is read without them"));
    }
    if (value && std::abs(*value) <= std::numeric_limits<float>::max()) return *value;
    report_mismatch(value ? "within the range of a float" : "a number", fallback.has_value());
    return fallback.value_or(0);
}

template <class Json>
double BasicJsonCursor<Json>::non_negative(std::optional<double> fallback) const {
    const double value = number(fallback);
    if (value >= 0) return value;
    report_mismatch("0 or more", fallback.has_value());
    return fallback.value_or(0);
}

template <class Json>
double BasicJsonCursor<Json>::number_between(double low, double high, double fallback) const {
    if (!value_) return fallback;
    if (!value_->is_number() || value_->template get<double>() < low || value_->template get<double>() > high) {
        fail("must be a number from {:g} to {:g}", low, high);
    }
    return value_->template get<double>();
}

template <class Json>
uint BasicJsonCursor<Json>::integer_between(uint low, uint high, uint fallback) const {
    const double value = number_between(low, high, fallback);
    if (value != std::floor(value)) fail("must be a whole number");
    return uint(value);
}

template <class Json>
std::uint64_t BasicJsonCursor<Json>::integer(std::optional<std::uint64_t> fallback) const {
    if (!value_ && fallback) return *fallback;
    const double value = number(fallback);
    if (value >= 0 && value <= 0x1p48 && value == std::floor(value)) return std::uint64_t(value);
    report_mismatch("a whole number from 0 to 2^48", fallback.has_value());
    return fallback.value_or(0);
}

/// A colour may lack its alpha, or have one too many.
template <class Json>
bool BasicJsonCursor<Json>::has_elements(std::size_t expected) const {
    if (!is_lenient_) expect_size(expected);
    if (size() == expected) return true;
    const bool is_clear = expected >= 3 && (size() == 3 || size() == 4);
    diagnostics_->warn(describe("must have {} elements, not {}; {}", expected, size(),
                                is_clear ? "the first three are read" : "it is ignored"));
    return is_clear;
}

template <class Json>
void BasicJsonCursor<Json>::expect_size(std::size_t expected) const {
    if (size() != expected) fail("must have {} elements, not {}", expected, size());
}

template <class Json>
uint BasicJsonCursor<Json>::index_into(const BasicJsonCursor& list) const {
    const std::uint64_t index = integer();
    if (index >= list.size()) fail("is {}, but {} has {} elements", index, list.place(), list.size());
    return uint(index);
}

template <class Json>
std::string BasicJsonCursor<Json>::dump() const {
    return value_ ? value_->dump() : "null";
}

template class BasicJsonCursor<nlohmann::json>;
template class BasicJsonCursor<nlohmann::ordered_json>;

}  // namespace oriel
