#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>

#include "asset/file.h"
#include "base/error.h"
#include "base/math.h"

namespace oriel::gltf {

/// Parses JSON text, with or without a byte-order mark.
std::shared_ptr<const nlohmann::json> parse_json(ByteSpan text);

/// A place in a JSON document, which may be vacant. Reading it as the wrong type, or reading a vacant one without a
/// fallback, throws an Error that begins with its JSON pointer.
class Field {
public:
    Field() = default;
    explicit Field(const nlohmann::json& root) : value_(&root) {}

    explicit operator bool() const { return value_ != nullptr; }
    const std::string& pointer() const { return pointer_; }

    Field operator[](std::string_view key) const;
    Field extension(std::string_view name) const { return (*this)["extensions"][name]; }
    const Field& required() const;

    /// A vacant field counts as an empty array.
    std::size_t size() const;
    Field at(std::size_t index) const;
    std::vector<Field> items() const;

    bool boolean(bool fallback) const;
    std::string_view text(std::optional<std::string_view> fallback = {}) const;
    /// Within the range of a float.
    double number(std::optional<double> fallback = {}) const;
    double non_negative(std::optional<double> fallback = {}) const;
    /// From 0 to 2^48, so that sums, and products with a stride, cannot overflow.
    std::uint64_t integer(std::optional<std::uint64_t> fallback = {}) const;

    template <int length, class T>
    glm::vec<length, T> vector(glm::vec<length, T> fallback) const {
        if (!*this) return fallback;
        expect_size(length);
        for (int i = 0; i < length; ++i) fallback[i] = T(at(i).number());
        return fallback;
    }
    void expect_size(std::size_t expected) const;

    /// This field's value, checked as an index into the array `list`.
    uint index_into(const Field& list) const;

    /// Its JSON text; equal values give equal text.
    std::string dump() const;

    template <class... Arguments>
    [[noreturn]] void fail(fmt::format_string<Arguments...> format, Arguments&&... arguments) const {
        oriel::fail("{} {}", pointer_.empty() ? "the top level" : pointer_,
                    fmt::vformat(format.get(), fmt::make_format_args(arguments...)));
    }

private:
    Field(const nlohmann::json* value, std::string pointer);
    [[noreturn]] void fail_as_not(std::string_view expected) const;

    const nlohmann::json* value_ = nullptr;
    std::string pointer_;
};

}  // namespace oriel::gltf
