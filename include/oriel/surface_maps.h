// The texture generator: maps of the terrains and meshes in an area, as seen from straight above or below.
#pragma once

#include <oriel/geometry.h>

#include <optional>
#include <string>
#include <vector>

namespace oriel::inline v1 {

class Scene;

/// What to bake. For ground on several levels, bake a band of heights for each.
struct SurfaceMapOptions {
    /// The most texels of one bake.
    static constexpr std::uint64_t max_texels = 1 << 26;

    Bounds region;                ///< In the world: the area, and the band of heights in which surfaces count.
    Size size{256, 256};          ///< Texels along X and along Z.
    bool look_up = false;         ///< Finds the lowest surface that faces down, not the highest that faces up.
    std::optional<double> water;  ///< A level that takes the place of ground below it; higher ground is left out.
    bool terrain = true;          ///< Whether terrains count.
    /// The name of the entities whose geometry counts, with that of their descendants. "*" is all, and "" none.
    std::string meshes = "*";
};

/// Arrays shaped (rows, columns, channels), with row 0 at the lowest Z. Each texel is the surface at its centre. Where
/// there is none, the height is not a number and all else is 0.
struct SurfaceMaps {
    Size size;                  ///< Columns and rows.
    std::vector<float> height;  ///< In metres above the bottom of the region.
    std::vector<float> normal;  ///< Three channels: a unit vector in the world.
    /// Two channels: 1 if the surface ends or jumps beside the texel, else 0; and its mean curvature, which is 1/r on a
    /// ball of r metres and negative in a hollow.
    std::vector<float> contour;
    std::vector<float> color;  ///< Four channels: the base colour in linear light, and 1.
};

/// Bakes on all cores, and needs no device. Throws if the region has no area or there are too many texels.
SurfaceMaps bake_surface_maps(const Scene& scene, const SurfaceMapOptions& options);

}  // namespace oriel::inline v1
