#pragma once

#include "proxy/settings/media_settings.h"
#include "proxy/settings/shadow_settings.h"
#include "render/core/view_group.h"
#include "render/gbuffer/shade.h"
#include "render/light/light_store.h"
#include "render/shadow/atlas.h"
#include "render/shadow/kept_cascades.h"
#include "render/visibility/layers.h"

namespace oriel {

/// Which shadows there are, so that lighting pays for no others.
struct ShadowKinds {
    bool masked_suns = false;
    bool other_suns = false;  // beyond mask_channels
    bool lamps = false;
};

/// The shadows that a group of views needs, and the maps that must be drawn for them.
struct ShadowPlan {
    ShadowSettings settings;
    float error_pixels = 0;
    gpu::Buffer atlas;  // absent if nothing casts
    std::vector<LightShadow> shadows;
    std::vector<uvec2> runs;                 // see ShadowAccess
    std::vector<DepthHistogram> histograms;  // for each view
    std::vector<CascadeFit> fits;
    std::vector<ViewRow> drawn;             // the cascades of `fits`, then all other maps
    gpu::SharedBuffer* pyramids = nullptr;  // of the cascades, in the atlas; null if they are not culled by occlusion
    KeptCascades kept;
    ShadowKinds kinds;
};

/// What shadows follow of a frame, beside their own settings.
struct ShadowOptions {
    const ShadowSettings& settings;
    const FogSettings& fog;
    RasterMode mode = RasterMode::automatic;
    float error_pixels = 0;
    bool occlusion = false;
    bool has_atmosphere = false;  // which hides the environment and its sun
    bool has_haze = false;        // true if aerial perspective reads the cascades
    bool has_water = false;
    bool has_particles = false;
    bool is_still = false;  // a still trusts only the maps of its own frame
    uint view_flags = 0;    // that all maps get
};

/// The maps that the plan lists count as drawn from here on.
ShadowPlan plan_shadows(gpu::Graph& graph, const SceneHandles& scene, ShadowAtlas& atlas, LightStore& lights,
                        const ViewGroup& group, const ShadowOptions& options);

/// Draws all the plan's maps in one batch, with the camera's `options`. The cascades are fitted to `visible` and
/// `layers`.
void draw_shadow_maps(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                      const Visibility& visible, const Layers& layers, const ShadowPlan& plan,
                      VisibilityOptions options);

/// The shadows as lighting reads them. The default is none.
struct Shadows {
    gpu::Buffer atlas;
    gpu::Buffer shadows;
    gpu::Buffer runs;
    gpu::Image mask;  // of the atlas's size; see mask_channels
    float error_pixels = 0;
    ShadowKinds kinds;

    ShadowAccess read(gpu::Pass& pass) const {
        return {pass.read(atlas), pass.read(shadows), pass.read(runs), error_pixels};
    }
};

/// Without a mask.
Shadows upload_shadows(gpu::Graph& graph, const ShadowPlan& plan);
Shadows draw_shadow_mask(gpu::Graph& graph, const ViewSet& views, const Visibility& visible, const GBuffer& surface,
                         const ShadowPlan& plan);

}  // namespace oriel
