#pragma once

#include "proxy/settings/effect_settings.h"
#include "render/lighting/lighting.h"
#include "render/screen_space/reflection_tracer.h"
#include "render/screen_space/screen.h"
#include "render/visibility/layers.h"
#include "render/water/water_data.h"

namespace oriel {

/// Where the rays of some views pass through water. The default is none.
struct Waters {
    gpu::Buffer bodies;
    gpu::Buffer waves;
    gpu::Buffer sections;
    gpu::Buffer spans;
    gpu::Buffer runs;  // each view's first body and their count

    explicit operator bool() const { return bool(spans); }
    WaterAccess read(gpu::Pass& pass) const {
        return {pass.read(bodies), pass.read(waves), pass.read(sections), pass.read(spans)};
    }
};

Waters find_water(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, const Visibility& visible,
                  const WaterSettings& settings);

bool has_water(const SceneHandles& scene, const ViewSet& views);

/// WaterHits, by pixel_index, for views of which some have water.
gpu::Buffer hit_water(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, const Visibility& visible);

/// Takes the fragments that lie beyond a surface or a side of the water out of `layers`, and returns them.
Layers take_layers_behind(gpu::Graph& graph, const ViewSet& views, const Waters& waters, const Layers& layers);

/// Lays the water over the lit picture, in a new image like it. Without water, returns `hdr`. `fallback` may be null.
gpu::Image shade_water(gpu::Graph& graph, const ViewSet& views, const ScreenInputs& screen, const GBuffer& surface,
                       const Waters& waters, const Lights& lights, const gpu::Image& hdr, const SsrSettings& ssr,
                       ReflectionTracer* fallback);

}  // namespace oriel
