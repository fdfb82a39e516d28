#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>

#include "asset/import/gltf/flaws.h"
#include "base/file.h"
#include "base/math.h"

namespace oriel::gltf {

/// A place in a JSON document, which may be vacant, as null is. Reading it as the wrong type, or reading a vacant one
/// without a fallback, throws an Error that begins with its JSON pointer. What has one clear meaning, such as a number
/// in quotes, is read so with a warning.
class Field {
public:
    Field() = default;
    Field(const nlohmann::json& root, Flaws& flaws) : value_(&root), flaws_(&flaws) {}

    /// The same place, where it and all below it take their fallback, with a warning, in place of a wrong value.
    Field lenient() const;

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
        if (!*this || !has_elements(length)) return fallback;
        for (int i = 0; i < length; ++i) {
            fallback[i] = T(at(i).number(is_lenient_ ? std::optional<double>(fallback[i]) : std::nullopt));
        }
        return fallback;
    }
    void expect_size(std::size_t expected) const;

    /// This field's value, checked as an index into the array `list`.
    uint index_into(const Field& list) const;

    /// Its JSON text; equal values give equal text.
    std::string dump() const;

    /// A sentence about it.
    template <class... Arguments>
    std::string describe(fmt::format_string<Arguments...> format, Arguments&&... arguments) const {
        return fmt::format("{} {}", pointer_.empty() ? "the top level" : pointer_,
                           fmt::vformat(format.get(), fmt::make_format_args(arguments...)));
    }

    template <class... Arguments>
    [[noreturn]] void fail(fmt::format_string<Arguments...> format, Arguments&&... arguments) const {
        oriel::fail("{}", describe(format, std::forward<Arguments>(arguments)...));
    }

    /// Fails for the whole model.
    template <class... Arguments>
    [[noreturn]] void refuse(fmt::format_string<Arguments...> format, Arguments&&... arguments) const {
        throw Refusal(describe(format, std::forward<Arguments>(arguments)...));
    }

private:
    Field child(const nlohmann::json* value, std::string_view key) const;
    bool has_elements(std::size_t expected) const;
    /// Throws, or only warns if this is lenient and `has_fallback`.
    void object_to(std::string_view expected, bool has_fallback) const;

    const nlohmann::json* value_ = nullptr;
    std::string pointer_;
    Flaws* flaws_ = nullptr;
    bool is_lenient_ = false;
};

}  // namespace oriel::gltf
