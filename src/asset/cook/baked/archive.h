// A writer and a reader with the same calls, so that one function for each type describes its layout to both.
#pragma once

#include <bit>
#include <cstring>
#include <optional>

#include "base/error.h"
#include "base/file.h"

namespace oriel::baked {

static_assert(std::endian::native == std::endian::little);

/// Types that are stored as their bytes: numbers, and GLM's vectors and matrices. They have no padding, and every bit
/// pattern is a valid value.
template <class T>
concept Plain = (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) || requires { typename T::length_type; };

template <class T>
constexpr bool is_optional = false;
template <class T>
constexpr bool is_optional<std::optional<T>> = true;

template <class T>
concept Sequence = requires(T value) { value.resize(0); };

class Writer {
public:
    explicit Writer(Bytes& bytes) : bytes_(bytes) {}

    template <class... Values>
    void operator()(const Values&... values) {
        (write(values), ...);
    }

    template <class Enum>
    void choice(const Enum& value, Enum /*last*/) {
        write(std::uint8_t(value));
    }

private:
    template <class T>
    void write(const T& value) {
        if constexpr (Plain<T> || std::is_same_v<T, bool>) {
            append(&value, sizeof value);
        } else if constexpr (is_optional<T>) {
            write(value.has_value());
            if (value) write(*value);
        } else if constexpr (Sequence<T>) {
            write(std::uint64_t{value.size()});
            if constexpr (Plain<typename T::value_type>) {
                append(value.data(), value.size() * sizeof value[0]);
            } else {
                for (const auto& element : value) write(element);
            }
        } else {
            transfer(*this, const_cast<T&>(value));  // which only reads it
        }
    }

    void append(const void* data, std::size_t size) {
        const auto* first = static_cast<const std::uint8_t*>(data);
        bytes_.insert(bytes_.end(), first, first + size);
    }

    Bytes& bytes_;
};

class Reader {
public:
    explicit Reader(ByteSpan bytes) : rest_(bytes) {}

    bool at_end() const { return rest_.empty(); }

    template <class... Values>
    void operator()(Values&... values) {
        (read(values), ...);
    }

    template <class Enum>
    void choice(Enum& value, Enum last) {
        std::uint8_t number = 0;
        read(number);
        if (number > std::uint8_t(last)) fail("a choice has the unknown value {}", number);
        value = Enum(number);
    }

private:
    template <class T>
    void read(T& value) {
        if constexpr (std::is_same_v<T, bool>) {
            choice(value, true);
        } else if constexpr (Plain<T>) {
            std::memcpy(static_cast<void*>(&value), take(1, sizeof value), sizeof value);
        } else if constexpr (is_optional<T>) {
            bool present = false;
            read(present);
            if (present) read(value.emplace());
        } else if constexpr (Sequence<T>) {
            std::uint64_t count = 0;
            read(count);
            if constexpr (Plain<typename T::value_type>) {
                const std::uint8_t* data = take(count, sizeof value[0]);
                value.resize(count);
                if (count > 0) std::memcpy(static_cast<void*>(value.data()), data, count * sizeof value[0]);
            } else {
                // One at a time, so that a false count runs out of bytes before it runs out of memory.
                while (value.size() < count) read(value.emplace_back());
            }
        } else {
            transfer(*this, value);
        }
    }

    const std::uint8_t* take(std::uint64_t count, std::size_t size) {
        if (count > rest_.size() / size)
            fail("{} values of {} bytes do not fit the {} left", count, size, rest_.size());
        const std::uint8_t* data = rest_.data();
        rest_ = rest_.subspan(count * size);
        return data;
    }

    ByteSpan rest_;
};

}  // namespace oriel::baked
