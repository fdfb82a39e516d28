// Reading a parsed JSON document value by value, with errors that say where the value stands.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/diagnostics.h"
#include "base/math.h"

namespace oriel {

/// A position in a JSON document, which must outlive it. The value there may be absent. Reading a value as the wrong
/// type, or reading an absent value without a fallback, throws an Error that begins with the position.
template <class Json>
class BasicJsonCursor {
public:
    BasicJsonCursor() = default;

    /// Makes a strict cursor, for files that people write. Errors begin with `place` and the keys below it, as in
    /// `leaf.json: outputs: alpha: must be...`.
    BasicJsonCursor(const Json& value, std::string place)
        : value_(&value), place_(std::move(place)), is_strict_(true) {}

    /// Makes a forgiving cursor, for files that exporters write. It takes null as absent, and reads a mistake that has
    /// one clear meaning, such as a number in quotes, with a warning. Errors begin with a JSON pointer.
    BasicJsonCursor(const Json& root, Diagnostics& diagnostics) : value_(&root), diagnostics_(&diagnostics) {}

    /// Returns a forgiving cursor that goes further: at and below it, a wrong value that has a fallback is replaced by
    /// the fallback, with a warning.
    BasicJsonCursor lenient() const;

    /// True if the value is present.
    explicit operator bool() const { return value_ != nullptr; }
    /// The value, which must be present.
    const Json& json() const { return *value_; }
    /// The position, as errors give it.
    const std::string& place() const { return place_; }
    /// Returns this cursor, or throws if the value is absent.
    const BasicJsonCursor& required() const;

    // Objects. An absent value counts as an empty object.
    BasicJsonCursor operator[](std::string_view key) const;
    std::vector<std::string> keys() const;
    /// Throws if the object has a key that is not among `allowed`, and suggests the nearest.
    void allow_only(const std::vector<std::string>& allowed) const;

    // Arrays. An absent value counts as an empty array.
    std::size_t size() const;
    BasicJsonCursor at(std::size_t index) const;
    std::vector<BasicJsonCursor> items() const;
    void expect_size(std::size_t expected) const;

    bool boolean(bool fallback) const;
    std::string_view text(std::optional<std::string_view> fallback = {}) const;
    /// Returns the index of the value among `names`, in any letter case, or 0 if the value is absent.
    uint choice(const std::vector<std::string>& names) const;

    /// Reads a number within the range of a float.
    double number(std::optional<double> fallback = {}) const;
    double non_negative(std::optional<double> fallback = {}) const;
    double number_between(double low, double high, double fallback) const;
    /// Reads a whole number from 0 to 2^48, so that sums, and products with a stride, cannot overflow.
    std::uint64_t integer(std::optional<std::uint64_t> fallback = {}) const;
    uint integer_between(uint low, uint high, uint fallback) const;
    /// Reads a whole number, and checks that it is an index into the array `list`.
    uint index_into(const BasicJsonCursor& list) const;

    template <int length, class T>
    glm::vec<length, T> vector(glm::vec<length, T> fallback) const {
        if (!*this || !has_elements(length)) return fallback;
        for (int i = 0; i < length; ++i) {
            fallback[i] = T(at(i).number(is_lenient_ ? std::optional<double>(fallback[i]) : std::nullopt));
        }
        return fallback;
    }

    /// Returns the value as JSON text.
    std::string dump() const;

    /// Returns a sentence about the value: its position, followed by the formatted message.
    template <class... Arguments>
    std::string describe(fmt::format_string<Arguments...> format, Arguments&&... arguments) const {
        return with_place(fmt::vformat(format.get(), fmt::make_format_args(arguments...)));
    }

    /// Throws that sentence as an Error.
    template <class... Arguments>
    [[noreturn]] void fail(fmt::format_string<Arguments...> format, Arguments&&... arguments) const {
        oriel::fail("{}", describe(format, std::forward<Arguments>(arguments)...));
    }

    /// Throws that sentence as a FatalError, which refuses the whole file.
    template <class... Arguments>
    [[noreturn]] void refuse(fmt::format_string<Arguments...> format, Arguments&&... arguments) const {
        throw FatalError(describe(format, std::forward<Arguments>(arguments)...));
    }

private:
    std::string with_place(std::string_view message) const;
    BasicJsonCursor child(const Json* value, std::string_view key) const;
    bool has_members() const;
    bool has_elements(std::size_t expected) const;
    /// Throws because the value is not what is `expected`, or only warns if the cursor is lenient and `has_fallback`.
    void report_mismatch(std::string_view expected, bool has_fallback) const;

    const Json* value_ = nullptr;
    std::string place_;
    Diagnostics* diagnostics_ = nullptr;
    bool is_strict_ = false;
    bool is_lenient_ = false;
};

extern template class BasicJsonCursor<nlohmann::json>;
extern template class BasicJsonCursor<nlohmann::ordered_json>;

/// A cursor over a document whose keys are sorted, so that lookups are fast and equal values dump to equal text.
using JsonCursor = BasicJsonCursor<nlohmann::json>;
/// A cursor over a document whose keys keep the order of the file, as `parse_json` returns it.
using OrderedJsonCursor = BasicJsonCursor<nlohmann::ordered_json>;

}  // namespace oriel
