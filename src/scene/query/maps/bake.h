// The texture generator: maps of the surfaces in an area.
#pragma once

#include <oriel/surface_maps.h>

#include "scene/query/maps/height_query.h"

namespace oriel::scene {

/// Queries the surface at the centre of each texel. Heights count from `base`.
SurfaceMaps bake_maps(const GroundSnapshot& ground, const Area& area, uvec2 size, const Band& band, double base);

/// The area that `bake_maps` reads. It is a texel wider on each side, which contours need.
inline Area queried_area(const Area& area, uvec2 size) {
    const dvec2 step = (area.max - area.min) / dvec2(size);
    return {area.min - step, area.max + step};
}

}  // namespace oriel::scene
