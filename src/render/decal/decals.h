#pragma once

#include "render/decal/decal_data.h"
#include "render/visibility/visibility.h"

namespace oriel {

/// What decals lay over each pixel. The default is nothing.
struct DBuffer {
    gpu::Image color;
    gpu::Image shape;

    explicit operator bool() const { return bool(color); }
    DBufferImages sample(gpu::Pass& pass) const { return {pass.sample(color), pass.sample(shape)}; }
};

inline DBuffer draw_decals(gpu::Graph&, const SceneHandles&, const ViewSet&, const Visibility&, const DecalSettings&) {
    return {};
}

}  // namespace oriel
