// Sets of the outputs that oriel/pictures.h lists.
#pragma once

#include <oriel/pictures.h>

#include <algorithm>
#include <initializer_list>

namespace oriel {

static_assert(std::ranges::all_of(output_table, [](const OutputInfo& row) { return &describe(row.output) == &row; }),
              "the rows of output_table are in the order of Output");

class OutputSet {
public:
    constexpr OutputSet() = default;
    constexpr OutputSet(std::initializer_list<Output> outputs) {
        for (const Output output : outputs) add(output);
    }

    constexpr void add(Output output) { bits_ |= bit_of(output); }
    constexpr bool has(Output output) const { return (bits_ & bit_of(output)) != 0; }
    constexpr void remove(Output output) { bits_ &= ~bit_of(output); }
    /// The outputs that both sets have.
    constexpr OutputSet operator&(OutputSet other) const { return with_bits(bits_ & other.bits_); }
    /// Bit n is set if it has the output with the value n.
    constexpr std::uint32_t bits() const { return bits_; }
    constexpr bool empty() const { return bits_ == 0; }
    constexpr bool operator==(const OutputSet&) const = default;

    /// The anti-aliased outputs among these, and the others.
    constexpr OutputSet colors() const { return with_bits(bits_ & color_bits()); }
    constexpr OutputSet labels() const { return with_bits(bits_ & ~color_bits()); }
    /// Those that a lidar gives.
    constexpr OutputSet scanned() const {
        OutputSet given;
        for (const OutputInfo& row : output_table) {
            if (has(row.output) && row.is_scanned()) given.add(row.output);
        }
        return given;
    }
    constexpr bool has_color() const { return !colors().empty(); }
    constexpr bool has_labels() const { return !labels().empty(); }
    /// True if it has a label of the previous picture's pixels.
    constexpr bool looks_forward() const { return has(Output::forward_motion) || has(Output::forward_occlusion); }
    constexpr bool has_motion() const { return has(Output::motion) || looks_forward(); }

private:
    static constexpr std::uint32_t bit_of(Output output) { return 1u << std::uint32_t(describe(output).output); }
    static constexpr std::uint32_t color_bits() {
        std::uint32_t bits = 0;
        for (const OutputInfo& row : output_table) bits |= row.resampling == Resampling::color ? bit_of(row.output) : 0;
        return bits;
    }
    static constexpr OutputSet with_bits(std::uint32_t bits) {
        OutputSet set;
        set.bits_ = bits;
        return set;
    }

    std::uint32_t bits_ = 0;
};

/// A value for each output.
template <class Value>
struct PerOutput {
    std::array<Value, output_table.size()> values{};

    Value& operator[](Output output) { return values[std::size_t(output)]; }
    const Value& operator[](Output output) const { return values[std::size_t(output)]; }
};

}  // namespace oriel
