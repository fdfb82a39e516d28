#pragma once

#include "proxy/settings/effect_settings.h"
#include "render/scene/decal_data.h"
#include "render/visibility/visibility.h"

namespace oriel {

/// What decals lay over each pixel. The default is nothing.
struct DBuffer {
    gpu::Image color;
    gpu::Image shape;

    explicit operator bool() const { return bool(color); }
    DBufferImages sample(gpu::Pass& pass) const { return {pass.sample(color), pass.sample(shape)}; }
};

/// Nothing if decals are off, or the worlds of these views have none.
DBuffer draw_decals(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, const Visibility& visible,
                    const DecalSettings& settings);

}  // namespace oriel
