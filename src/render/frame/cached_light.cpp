#include "render/frame/cached_light.h"

#include <bit>

#include "render/frame/batch_split.h"
#include "render/frame/renderer_state.h"
#include "render/ray/bvh_fitting.h"

namespace oriel {
namespace {

/// The paths of one wave, by the count of pixels. A real-time frame has only one, which bounds its cost.
uint paths_per_wave(const FrameRequest& request, const ViewSet& views, const gpu::DeviceInfo& device) {
    constexpr std::uint64_t least = 1 << 16;
    const std::uint64_t pixels = views.atlas_pixels();
    const std::uint64_t wanted = request.still ? std::max(std::bit_ceil(pixels), 4 * least)
                                               : std::max(std::bit_ceil(pixels / (device.is_cpu ? 32 : 16)), least);
    return uint(std::min<std::uint64_t>(wanted, paths_at_once(request, 1, device)));
}

}  // namespace

CachedLight::CachedLight(RendererState& state, const FrameRequest& request, const FrameGroup& group,
                         bool is_first_sample)
    : state_(state), request_(request), group_(group), lighting_(group.settings.lighting) {
    const bool replicas_differ = state.scene.replicas != nullptr || group.views.front().own_lighting.has_value();
    options_ = {.is_real_time = !request.still,
                .has_cut = std::ranges::any_of(group.extras, &ViewExtras::camera_cut),
                .forgets_all = replicas_differ && is_first_sample,
                .spares_open_probes = replicas_differ && lighting_.probe_samples == 0};
    // Such worlds trace all their probes anew in every step.
    if (lighting_.probe_samples == 0) lighting_.probe_samples = replicas_differ ? 256 : 1024;
    domains_ = assign_domains(state.irradiance(), state.scene, group.views,
                              {group.settings, options_.is_real_time, replicas_differ});
}

ProbePaths CachedLight::probe_paths(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views,
                                    const Lights& lights) {
    ViewSet anchored;
    for (const ViewProxy& view : domains_.anchored) {
        const ViewRow& seen = views.rows[anchored.rows.size()];
        ViewRow& row = anchored.rows.emplace_back(anchor_row(view.eye, seen.time));
        row.world = seen.world;
        row.replica = seen.replica;
        row.lighting = seen.lighting;
    }
    anchored.table = graph.upload("cache.anchors", anchored.rows);
    const PathLights sources{{.tables = lights.tables, .media = lights.media},
                             state_.light_trees().declare(graph, domains_.anchored)};
    return {state_.declare_rays(graph, scene, anchored, group_.views, request_.still), sources, lighting_,
            (group_.settings.shadows.enabled ? option_casts_shadows : 0) | (request_.still ? 0 : option_ends_early),
            paths_per_wave(request_, views, graph.device().adapter().info)};
}

void CachedLight::settle(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                         const Visibility& visible, const Layers& layers, Lights& lights) {
    passes_ = std::make_unique<CachePasses>(graph, queues, state_.irradiance(), views, domains_.rows,
                                            probe_paths(graph, scene, views, lights), options_);
    const auto has_effects = [&](const ViewProxy& view) { return !scene.effects->of(view.world).empty(); };
    passes_->request_visible(visible, layers,
                             lights.media.froxels.cells || std::ranges::any_of(group_.views, has_effects));
    passes_->fill();
    lights.cache = passes_->tables();
}

ReflectionTracer& CachedLight::reflections(gpu::Graph& graph, Queues& queues, const SceneHandles& scene,
                                           const ViewSet& views, const Lights& lights) {
    return reflections_.emplace(graph, queues, *passes_,
                                state_.declare_rays(graph, scene, views, group_.views, request_.still), lights,
                                group_.settings.shadows.enabled);
}

}  // namespace oriel
