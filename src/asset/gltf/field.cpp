#include "asset/gltf/field.h"

#include <nlohmann/json.hpp>

#include "asset/input_limits.h"

namespace oriel::gltf {
namespace {

/// The parser spends memory on every open bracket, so depth is checked before it runs.
void check_depth(std::string_view text) {
    int depth = 0;
    bool in_string = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        if (letter == '"') in_string = !in_string;
        if (in_string) {
            if (letter == '\\') ++i;
        } else if (letter == ']' || letter == '}') {
            if (--depth < 0) return;
        } else if ((letter == '[' || letter == '{') && ++depth > limits::json_depth) {
            fail("the JSON nests deeper than the limit of {} levels at byte {}", limits::json_depth, i);
        }
    }
}

}  // namespace

std::shared_ptr<const nlohmann::json> parse_json(ByteSpan text) {
    check_depth(text_of(text));
    try {
        return std::make_shared<nlohmann::json>(nlohmann::json::parse(text.begin(), text.end()));
    } catch (const nlohmann::json::exception& error) {
        // The library's message starts with its own code and may end by quoting megabytes.
        std::string_view message = error.what();
        message = message.substr(message.find("] ") + 2);
        fail("the JSON is truncated or damaged: {}", message.substr(0, message.find("; last read")));
    }
}

Field::Field(const nlohmann::json* value, std::string pointer)
    : value_(value && !value->is_null() ? value : nullptr), pointer_(std::move(pointer)) {}

void Field::fail_as_not(std::string_view expected) const {
    if (!value_) fail("is missing");
    if (value_->is_number()) fail("must be {}, not {}", expected, dump());
    fail("must be {}, not a JSON {}", expected, value_->type_name());
}

Field Field::operator[](std::string_view key) const {
    std::string pointer = pointer_ + '/';
    pointer += key;
    if (!value_) return {nullptr, std::move(pointer)};
    if (!value_->is_object()) fail_as_not("an object");
    const auto member = value_->find(key);
    return {member == value_->end() ? nullptr : &*member, std::move(pointer)};
}

const Field& Field::required() const {
    if (!value_) fail("is missing");
    return *this;
}

std::size_t Field::size() const {
    if (value_ && !value_->is_array()) fail_as_not("an array");
    return value_ ? value_->size() : 0;
}

Field Field::at(std::size_t index) const {
    return {index < size() ? &(*value_)[index] : nullptr, pointer_ + '/' + std::to_string(index)};
}

std::vector<Field> Field::items() const {
    std::vector<Field> fields(size());
    for (std::size_t i = 0; i < fields.size(); ++i) fields[i] = at(i).required();
    return fields;
}

bool Field::boolean(bool fallback) const {
    if (value_ && !value_->is_boolean()) fail_as_not("true or false");
    return value_ ? value_->get<bool>() : fallback;
}

std::string_view Field::text(std::optional<std::string_view> fallback) const {
    if (!value_ && fallback) return *fallback;
    if (!value_ || !value_->is_string()) fail_as_not("a string");
    return value_->get_ref<const std::string&>();
}

double Field::number(std::optional<double> fallback) const {
    if (!value_ && fallback) return *fallback;
    if (!value_ || !value_->is_number()) fail_as_not("a number");
    const double value = value_->get<double>();
    if (std::abs(value) > std::numeric_limits<float>::max()) fail_as_not("within the range of a float");
    return value;
}

double Field::non_negative(std::optional<double> fallback) const {
    const double value = number(fallback);
    if (value < 0) fail_as_not("0 or more");
    return value;
}

std::uint64_t Field::integer(std::optional<std::uint64_t> fallback) const {
    if (!value_ && fallback) return *fallback;
    const double value = number();
    if (value < 0 || value > 0x1p48 || value != std::floor(value)) fail_as_not("a whole number from 0 to 2^48");
    return std::uint64_t(value);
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
