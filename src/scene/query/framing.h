// Cameras fitted to a scene. Scaling or moving the scene scales or moves them with it.
#pragma once

#include "scene/query/queries.h"

namespace oriel::scene {

/// Returns a camera to the front, right and above, in whose view the geometry just fills a picture `aspect` times as
/// wide as high. The world must be settled.
PlacedCamera frame_world(World& world, double aspect, double vertical_fov_radians);

/// Replaces a near plane of 0, and an orthographic far plane at infinity, by planes that keep `bounds` in view.
Lens fit_clip_planes(Lens lens, const Box& bounds, const dvec3& eye, const dmat3& world_from_view);

}  // namespace oriel::scene
