#pragma once

#include "engine/worlds/properties.h"

namespace oriel::inline v1 {

bool is_whole(NumberType type);

/// A caller's array, seen with four axes: a row, an item, and the two of a value. An axis that it lacks repeats.
class StridedArray {
public:
    using Place = std::array<std::int64_t, 4>;

    /// The first `leading_axes` of the array are the row and the item. Errors begin with `name`.
    StridedArray(const ArrayView& array, std::size_t leading_axes, std::string_view name);

    const ArrayView& view() const { return view_; }
    std::string_view name() const { return name_; }
    /// The length of an axis, or 1 if the array lacks it.
    std::int64_t length(std::size_t axis) const { return lengths_[axis]; }
    /// From its lowest address to its highest.
    std::span<const std::byte> bytes() const { return bytes_; }
    /// Within a copy of `bytes`.
    const ArrayLayout& layout() const { return layout_; }

    /// Only for an array in the host's memory.
    double at(const Place& place) const;
    /// Returns the words by which messages name the value of a row and an item.
    std::string label(std::int64_t row, std::int64_t item) const;

private:
    const ArrayView& view_;
    std::string_view name_;
    std::size_t leading_axes_;
    Place lengths_{1, 1, 1, 1};
    ArrayLayout layout_{};
    std::span<const std::byte> bytes_;
};

/// Returns the shape of one value of an array that has `rows` and `items`, as WorldUpdate describes. Throws unless
/// exactly one of the rule's shapes fits.
const ArrayShape& value_shape_of(const ArrayShape& shape, const PropertyRule& rule, std::int64_t rows,
                                 std::int64_t items, std::string_view name);

}  // namespace oriel::inline v1
