// What the parts of `oriel._core` share. That module is thin and private: the package's Python checks the arguments,
// and holds the documentation.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>
#include <oriel/oriel.h>

#include "calls.h"
#include "text.h"

namespace oriel::python {

template <class Number, int... shape>
using Array = nb::ndarray<const Number, nb::shape<shape...>, nb::c_contig, nb::device::cpu>;

using Triple = std::array<double, 3>;
using Corners = std::optional<std::pair<Triple, Triple>>;

inline Vec3 to_vector(const Triple& parts) {
    return {parts[0], parts[1], parts[2]};
}
inline Triple to_triple(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}
inline Corners to_corners(const std::optional<Bounds>& bounds) {
    return bounds ? Corners({to_triple(bounds->min), to_triple(bounds->max)}) : std::nullopt;
}

/// (H, W, channels), of uint8 or float32.
using Pixels = nb::ndarray<nb::ro, nb::ndim<3>, nb::c_contig, nb::device::cpu>;
ImageArray to_image_array(const Pixels& pixels);

/// From 16 numbers, row by row.
inline Matrix to_matrix(const double* rows) {
    Matrix matrix;
    for (std::size_t i = 0; i < matrix.size(); ++i) matrix[i] = rows[i % 4 * 4 + i / 4];
    return matrix;
}

struct Cameras {
    std::vector<Camera> all;
    Size size;
};

/// Settings by their paths, with values as `Settings::set` takes them.
using Assignments = std::vector<std::pair<std::string, std::string>>;

inline Settings with_assignments(Settings settings, const Assignments& assignments) {
    for (const auto& [path, value] : assignments) settings.set(path, value);
    return settings;
}

void bind_assets(nb::module_& module);
void bind_scene(nb::module_& module);
void bind_results(nb::module_& module);
void bind_rendering(nb::module_& module);
void bind_worlds(nb::module_& module);
void bind_labels(nb::module_& module);
void bind_painting(nb::module_& module);
void bind_passes(nb::module_& module);

/// Ends the threads of the engines that Python has not dropped by its exit.
void close_engines();

}  // namespace oriel::python
