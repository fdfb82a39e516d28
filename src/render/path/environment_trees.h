#pragma once

#include "render/lighting/lighting.h"

namespace oriel {

struct EnvironmentTables {
    gpu::Buffer trees;  // an EnvironmentTree for each view
    gpu::Buffer weights;
};

/// Builds a quadtree for each environment or captured sky that some view has.
EnvironmentTables weigh_environments(gpu::Graph& graph, const Lighting& lighting, const ViewSet& views,
                                     const MediaTables& media);

}  // namespace oriel
