#pragma once

#include <oriel/frame.h>
#include <oriel/rays.h>

#include <span>

#include "engine/frame/frame_order.h"

namespace oriel::inline v1 {

/// Checks the rays, and returns an order that casts them in place of drawing.
FrameOrder ray_order(std::span<const Ray> rays);

/// The view that stands for some rays. It chooses their scene, and what is streamed for them.
View view_for_rays(const Scene& scene, const Vec3& viewpoint);

}  // namespace oriel::inline v1
