#include "engine/worlds/check_values.h"

namespace oriel::inline v1 {
namespace {

/// One value of an array.
struct GivenValue {
    const StridedArray& array;
    std::int64_t row = 0;
    std::int64_t item = 0;

    double operator()(std::int64_t first, std::int64_t second = 0) const {
        return array.at({row, item, first, second});
    }
    std::string label() const { return array.label(row, item); }
};

bool is_in_range(double number, vec2 range) {
    return number >= range.x && number <= range.y;
}

void check_channels(const GivenValue& value, vec2 range) {
    for (std::int64_t channel = 0; channel < value.array.length(2); ++channel) {
        if (is_in_range(value(channel), range)) continue;
        refuse_array("{} has {:g}, but must be from {:g} to {:g}", value.label(), value(channel), range.x, range.y);
    }
}

void check_last_row(const GivenValue& matrix, float tolerance) {
    const dvec4 last_row(matrix(3, 0), matrix(3, 1), matrix(3, 2), matrix(3, 3));
    const double error = glm::distance(last_row, dvec4(0, 0, 0, 1));
    if (error > tolerance && std::isfinite(error))
        refuse_array("the last row of {} is not 0, 0, 0, 1; is it transposed?", matrix.label());
}

void check_camera_matrix(const GivenValue& matrix, vec2 range) {
    const bool has_form =
        dvec4(matrix(0, 1), matrix(1, 0), matrix(2, 0), matrix(2, 1)) == dvec4(0) && matrix(2, 2) == 1;
    if (has_form && is_in_range(matrix(0, 0), range) && is_in_range(matrix(1, 1), range) &&
        std::hypot(matrix(0, 2), matrix(1, 2)) <= range.y) {
        return;
    }
    refuse_array("{} must be [[fx, 0, cx], [0, fy, cy], [0, 0, 1]], with finite numbers and focal lengths above 0",
                 matrix.label());
}

}  // namespace

void check_values(const StridedArray& values, const StateWrite& write, const StridedArray* mask) {
    const bool has_range =
        (write.kind == write_numbers || write.kind == write_choice) && write.range.x <= write.range.y;
    if (!has_range && write.kind != write_matrix && write.kind != write_intrinsics) return;
    for (GivenValue value{values}; value.row < values.length(0); ++value.row) {
        if (mask != nullptr && values.length(0) > 1 && mask->at({value.row}) == 0) continue;
        for (value.item = 0; value.item < values.length(1); ++value.item) {
            if (has_range) check_channels(value, write.range);
            if (write.kind == write_matrix) check_last_row(value, write.range.y);
            if (write.kind == write_intrinsics) check_camera_matrix(value, write.range);
        }
    }
}

void check_indices(const StridedArray& indices, uint count) {
    std::vector<bool> is_named(count);
    for (std::int64_t row = 0; row < indices.length(0); ++row) {
        const double index = indices.at({row});
        if (index < 0 || index >= count)
            refuse_array("{} is {}, but must be from 0 to {}", indices.label(row, 0), index, count - 1);
        if (is_named[std::size_t(index)]) refuse_array("{} names world {} twice", indices.name(), index);
        is_named[std::size_t(index)] = true;
    }
}

}  // namespace oriel::inline v1
