#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "asset/model/material.h"

namespace oriel {

/// Materials of kinds that a renderer has not drawn yet. A scene holds their entities back while the renderer compiles
/// the pipelines that its frames will need with them.
struct UpcomingMaterials {
    std::vector<std::shared_ptr<const MaterialData>> materials;
    std::atomic<bool> is_ready = false;  // set by the render thread
};

}  // namespace oriel
