// Rays in bulk, traced on the device.
#pragma once

#include <oriel/batch.h>
#include <oriel/geometry.h>
#include <oriel/statistics.h>

#include <optional>

namespace oriel::inline v1 {

/// How `Engine::cast_rays` traces, and where it puts the hits.
struct RayOptions {
    BatchMemory memory = BatchMemory::host;  ///< Where the arrays of hits are stored.
    /// The place whose distance chooses the detail of terrain and the instances of scatter, as a camera's would. The
    /// default is the origin of the first ray.
    std::optional<Vec3> viewpoint;
};

/// What each ray meets first. Each array has an entry for every ray, in the order of the rays.
struct RayHits {
    BatchArray distances;   ///< One float: the metres along the ray, or infinity if it meets nothing.
    BatchArray normals;     ///< Three floats: the triangle's unit normal on the side that the ray came from, or zeros.
    BatchArray ids;         ///< One std::uint32_t: the object's value in the id picture, or 0.
    Statistics statistics;  ///< The cost, with the time of each pass.
};

}  // namespace oriel::inline v1
