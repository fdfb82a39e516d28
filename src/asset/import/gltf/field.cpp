#include "asset/import/gltf/field.h"

#include <charconv>
#include <nlohmann/json.hpp>

namespace oriel::gltf {

Field Field::lenient() const {
    Field field = *this;
    field.is_lenient_ = true;
    return field;
}

Field Field::child(const nlohmann::json* value, std::string_view key) const {
    Field field = *this;
    field.value_ = value && !value->is_null() ? value : nullptr;
    field.pointer_ += '/';
    field.pointer_ += key;
    return field;
}

void Field::object_to(std::string_view expected, bool has_fallback) const {
    if (!value_) fail("is missing");
    const std::string flaw = value_->is_number() ? describe("must be {}, not {}", expected, dump())
                                                 : describe("must be {}, not a JSON {}", expected, value_->type_name());
    if (!is_lenient_ || !has_fallback) oriel::fail("{}", flaw);
    flaws_->warn(flaw + "; it is ignored");
}

Field Field::operator[](std::string_view key) const {
    if (!value_) return child(nullptr, key);
    // PHP and Lua write an empty object as an empty array.
    if (!value_->is_object() && !value_->empty()) object_to("an object", true);
    const auto member = value_->find(key);
    return child(member == value_->end() ? nullptr : &*member, key);
}

const Field& Field::required() const {
    if (!value_) fail("is missing");
    return *this;
}

std::size_t Field::size() const {
    if (value_ && value_->is_array()) return value_->size();
    if (value_ && !value_->empty()) object_to("an array", true);
    return 0;
}

Field Field::at(std::size_t index) const {
    return child(index < size() ? &(*value_)[index] : nullptr, std::to_string(index));
}

std::vector<Field> Field::items() const {
    std::vector<Field> fields(size());
    for (std::size_t i = 0; i < fields.size(); ++i) fields[i] = at(i);
    return fields;
}

bool Field::boolean(bool fallback) const {
    if (!value_) return fallback;
    if (value_->is_boolean()) return value_->get<bool>();
    const bool is_true = *value_ == 1 || *value_ == "true";
    if (!is_true && *value_ != 0 && *value_ != "false") {
        object_to("true or false", true);
        return fallback;
    }
    flaws_->warn(describe("is {}; it is read as {}", dump(), is_true));
    return is_true;
}

std::string_view Field::text(std::optional<std::string_view> fallback) const {
    if (value_ && value_->is_string()) return value_->get_ref<const std::string&>();
    if (value_ || !fallback) object_to("a string", fallback.has_value());
    return fallback.value_or("");
}

double Field::number(std::optional<double> fallback) const {
    if (!value_ && fallback) return *fallback;
    std::optional<double> value;
    if (value_ && value_->is_number()) value = value_->get<double>();
    if (value_ && value_->is_string()) {
        const std::string_view digits = text();
        double read = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), read);
        if (error == std::errc() && end == digits.data() + digits.size()) value = read;
        if (value) flaws_->warn(describe("is a number in quotes; it is read without them"));
    }
    if (value && std::abs(*value) <= std::numeric_limits<float>::max()) return *value;
    object_to(value ? "within the range of a float" : "a number", fallback.has_value());
    return fallback.value_or(0);
}

double Field::non_negative(std::optional<double> fallback) const {
    const double value = number(fallback);
    if (value >= 0) return value;
    object_to("0 or more", fallback.has_value());
    return fallback.value_or(0);
}

std::uint64_t Field::integer(std::optional<std::uint64_t> fallback) const {
    if (!value_ && fallback) return *fallback;
    const double value = number(fallback);
    if (value >= 0 && value <= 0x1p48 && value == std::floor(value)) return std::uint64_t(value);
    object_to("a whole number from 0 to 2^48", fallback.has_value());
    return fallback.value_or(0);
}

/// A colour may lack its alpha, or have one too many.
bool Field::has_elements(std::size_t expected) const {
    if (!is_lenient_) expect_size(expected);
    if (size() == expected) return true;
    const bool is_clear = expected >= 3 && (size() == 3 || size() == 4);
    flaws_->warn(describe("must have {} elements, not {}; {}", expected, size(),
                          is_clear ? "the first three are read" : "it is ignored"));
    return is_clear;
}

void Field::expect_size(std::size_t expected) const {
    if (size() != expected) fail("must have {} elements, not {}", expected, size());
}

uint Field::index_into(const Field& list) const {
    const std::uint64_t index = integer();
    if (index >= list.size()) fail("is {}, but {} has {} elements", index, list.pointer(), list.size());
    return uint(index);
}

std::string Field::dump() const {
    return value_ ? value_->dump() : "null";
}

}  // namespace oriel::gltf
