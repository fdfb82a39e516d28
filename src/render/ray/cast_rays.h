#pragma once

#include "render/ray/ray_scene.h"

namespace oriel {

/// What each ray meets first, laid out as in the public RayHits.
struct CastHits {
    gpu::Buffer distances;
    gpu::Buffer normals;
    gpu::Buffer ids;
};

/// Traces rays in the world of the tables' first view.
CastHits cast_rays(gpu::Graph& graph, const RayTables& tables, std::span<const CastRay> rays);

}  // namespace oriel
