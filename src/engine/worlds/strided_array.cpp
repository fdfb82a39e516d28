#include "engine/worlds/strided_array.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>
#include <glm/gtc/packing.hpp>

namespace oriel::inline v1 {
namespace {

static_assert(uint(NumberType::float64) == type_float64 && uint(NumberType::uint8) == type_uint8 &&
              uint(NumberType::int64) == type_int64);

constexpr std::array<std::int64_t, 7> number_bytes = {4, 8, 2, 1, 4, 4, 8};  // by NumberType
constexpr std::int64_t most_array_bytes = 1 << 30;

template <class Number>
Number load_number(const std::byte* numbers, std::int64_t index) {
    Number number;
    std::memcpy(&number, numbers + index * std::int64_t{sizeof(Number)}, sizeof(Number));
    return number;
}

bool has_value_shape(std::span<const std::int64_t> shape, const ArrayShape& value, std::int64_t rows,
                     std::int64_t items) {
    if (shape.size() < value.size() || !std::ranges::equal(shape.last(value.size()), value)) return false;
    const std::span leading = shape.first(shape.size() - value.size());
    if (leading.empty()) return true;
    if (leading[0] != rows && leading[0] != 1) return false;
    return leading.size() == 1 ? items == 1 : leading.size() == 2 && (leading[1] == items || leading[1] == 1);
}

}  // namespace

bool is_whole(NumberType type) {
    return type >= NumberType::uint8;
}

StridedArray::StridedArray(const ArrayView& array, std::size_t leading_axes, std::string_view name)
    : view_(array), name_(name), leading_axes_(leading_axes) {
    const std::size_t axes = array.shape.size();
    if (!array.strides.empty() && array.strides.size() != axes)
        refuse_array("{} has {} axes, but {} strides", name, axes, array.strides.size());
    layout_.type = uint(array.type);
    const std::int64_t size = number_bytes.at(layout_.type);
    std::int64_t dense_stride = 1;
    std::int64_t lowest = 0;
    std::int64_t highest = 0;
    for (std::size_t axis = axes; axis-- > 0; dense_stride *= array.shape[axis]) {
        const std::size_t own = axis < leading_axes ? axis : axis - leading_axes + 2;
        lengths_[own] = array.shape[axis];
        if (lengths_[own] <= 1) continue;
        const std::int64_t stride =
            std::clamp(array.strides.empty() ? dense_stride : array.strides[axis], -most_array_bytes, most_array_bytes);
        layout_.strides[own] = int(stride);
        (stride < 0 ? lowest : highest) += stride * (lengths_[own] - 1);
    }
    if (std::ranges::min(lengths_) == 0) return;
    if (array.data == nullptr) refuse_array("{} has no data", name);
    if ((highest - lowest + 1) * size > most_array_bytes)
        refuse_array("{} spreads over more than 1 GiB; pass a contiguous copy", name);
    layout_.first = uint(-lowest);
    bytes_ = {static_cast<const std::byte*>(array.data) + lowest * size, std::size_t((highest - lowest + 1) * size)};
}

double StridedArray::at(const Place& place) const {
    std::int64_t index = layout_.first;
    for (std::size_t axis = 0; axis < place.size(); ++axis) index += place[axis] * layout_.strides[axis];
    const std::byte* numbers = bytes_.data();
    switch (view_.type) {
        case NumberType::float32:
            return load_number<float>(numbers, index);
        case NumberType::float64:
            return load_number<double>(numbers, index);
        case NumberType::float16:
            return glm::unpackHalf1x16(load_number<std::uint16_t>(numbers, index));
        case NumberType::uint8:
            return load_number<std::uint8_t>(numbers, index);
        case NumberType::int32:
            return load_number<std::int32_t>(numbers, index);
        case NumberType::uint32:
            return load_number<std::uint32_t>(numbers, index);
        case NumberType::int64:
            break;
    }
    return double(load_number<std::int64_t>(numbers, index));
}

std::string StridedArray::label(std::int64_t row, std::int64_t item) const {
    if (leading_axes_ == 0) return std::string(name_);
    return leading_axes_ == 1 ? fmt::format("{}[{}]", name_, row) : fmt::format("{}[{}, {}]", name_, row, item);
}

const ArrayShape& value_shape_of(const ArrayShape& shape, const PropertyRule& rule, std::int64_t rows,
                                 std::int64_t items, std::string_view name) {
    const auto fits = [&](const ArrayShape& value) { return has_value_shape(shape, value, rows, items); };
    const auto count = std::ranges::count_if(rule.shapes, fits);
    if (count == 1) return *std::ranges::find_if(rule.shapes, fits);
    std::vector<std::string> wanted;
    for (ArrayShape whole : rule.shapes) {
        whole.insert(whole.begin(), {rows, items});
        wanted.push_back(shape_text(whole));
    }
    refuse_array("{} has the shape {}, {} {}", name, shape_text(shape),
                 count == 0 ? "but must have" : "which can be read in two ways; give it", fmt::join(wanted, " or "));
}

}  // namespace oriel::inline v1
