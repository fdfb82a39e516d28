// The order of the path tracer's passes, and nothing else.
#include "render/frame/path_frame.h"

#include "proxy/components/particles.h"
#include "render/media/media.h"
#include "render/path/trace_paths.h"
#include "render/post/camera_blur.h"
#include "render/sky/describe.h"

namespace oriel {
namespace {

bool has_particles(const SceneHandles& scene, const FrameGroup& group) {
    const auto is_emitter = [](const auto& entry) {
        return entry.second.proxy.template get<ParticlesComponent>() != nullptr;
    };
    return group.settings.particles.enabled && std::ranges::any_of(group.views, [&](const ViewProxy& view) {
               return std::ranges::any_of(scene.effects->of(view.world), is_emitter);
           });
}

/// The air and the particles are lit as in direct lighting.
Lights light_the_air(gpu::Graph& graph, const Frame& frame, const FrameState& state, const PathStarts& starts,
                     uint first_sample) {
    const ViewSet& views = frame.views;
    const RenderSettings& settings = frame.settings;
    if (frame.shadow_queues != nullptr) {
        draw_shadow_maps(graph, *frame.shadow_queues, frame.scene, views, starts.visible, starts.layers, frame.shadows,
                         frame.visibility);
    }
    std::vector<uint> samples(views.count());
    for (uint view = 0; view < views.count(); ++view) samples[view] = first_sample + view / frame.film->view_count();
    const MediaTables media = capture_skies(graph, state.caches.get<SkyCache>(), state.lighting.lights(), frame.scene,
                                            views, {settings.atmosphere, settings.clouds, settings.fog}, samples);
    const bool culls = settings.culling.bounds && needs_shadow_maps(frame.scene, frame.group);
    const Lights lights =
        gather_lights(graph, state.lighting, views, upload_shadows(graph, frame.shadows), {}, media, culls);
    draw_media(graph, views, starts.visible, lights);
    return lights;
}

}  // namespace

bool needs_shadow_maps(const SceneHandles& scene, const FrameGroup& group) {
    const RenderSettings& settings = group.settings;
    const auto has_fog = [&](const ViewProxy& view) {
        return fog_reach(settings.fog, make_view_row(view), scene.effects->of(view.world)) > 0;
    };
    return (settings.atmosphere.enabled && settings.atmosphere.aerial_perspective > 0) ||
           std::ranges::any_of(group.views, has_fog) || has_particles(scene, group);
}

void declare_path_samples(gpu::Graph& graph, Queues& queues, const Frame& frame, const FrameState& state,
                          const PathSamples& samples) {
    const SceneHandles& scene = frame.scene;
    const ViewSet& views = frame.views;
    const RenderSettings& settings = frame.settings;

    graph.begin_stage("visibility");
    PathStarts starts{.visible = draw_visibility(graph, queues, scene, views, frame.visibility, state.pyramids)};

    graph.begin_stage("surface");
    starts.decals = draw_decals(graph, scene, views, starts.visible, settings.decals);

    graph.begin_stage("through");
    if (needs_shadow_maps(scene, frame.group)) starts.layers = draw_layers(graph, queues, scene, views, starts.visible);
    starts.waters = find_water(graph, scene, views, starts.visible, settings.water);

    graph.begin_stage("light");
    const Lights lights = light_the_air(graph, frame, state, starts, samples.first);
    starts.particles = move_particles(graph, queues, scene, views, frame.group.views, frame.emitters, lights,
                                      starts.waters, settings.particles);
    if (samples.only_sizes_queues) return;
    if (settings.blurs()) {
        const gpu::Buffer surfaces = frame.film->blurred_surfaces(graph, state.pool, blurred_surface_bytes(views));
        note_sample_for_blur(graph, frame, starts.visible, surfaces, samples.first == 0);
    }
    PathOptions options{.lighting = settings.lighting,
                        .shows_background = settings.environment.background,
                        .casts_shadows = settings.shadows.enabled,
                        .first_sample = samples.first,
                        .views_per_sample = frame.film->view_count(),
                        .most_paths = samples.most_paths};
    options.lighting.seed = samples.seed;
    trace_paths(graph, views, samples.rays.declare(graph, scene, views, frame.group.views), starts,
                {lights, samples.lights.declare(graph, frame.group.views),
                 weigh_environments(graph, state.lighting, views, lights.media)},
                frame.film->open(graph, state.pool), options);
}

}  // namespace oriel
