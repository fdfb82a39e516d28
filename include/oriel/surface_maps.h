// Bakes maps of the terrains and meshes in an area, as seen from straight above or below.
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

    Bounds region;                ///< The world-space area, and the range of heights in which surfaces count.
    Size size{256, 256};          ///< Texels along X and along Z.
    bool look_up = false;         ///< If true, finds the lowest downward face instead of the highest upward one.
    std::optional<double> water;  ///< A water level, which replaces ground below it. Higher ground is left out.
    bool terrain = true;          ///< Whether terrains count.
    /// The name of the entities whose geometry counts, along with that of their descendants. "*" means all, and ""
    /// none.
    std::string meshes = "*";
};

/// Arrays of the shape (rows, columns, channels), with row 0 at the lowest Z. Each texel describes the surface at its
/// centre. Where there is no surface, the height is NaN and everything else is 0.
struct SurfaceMaps {
    Size size;                  ///< The number of columns and rows.
    std::vector<float> height;  ///< One channel: metres above the bottom of the region.
    std::vector<float> normal;  ///< Three channels: the unit normal in world space.
    /// Two channels. The first is 1 if the surface ends or jumps beside the texel, and otherwise 0. The second is the
    /// mean curvature, which is 1/r on a ball of radius r and negative in a hollow.
    std::vector<float> contour;
    std::vector<float> color;  ///< Four channels: the base colour in linear light, and 1.
};

/// Bakes the maps on all cores, without a device. Throws if the region has no area or there are too many texels.
SurfaceMaps bake_surface_maps(const Scene& scene, const SurfaceMapOptions& options);

}  // namespace oriel::inline v1
