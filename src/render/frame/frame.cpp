// The order of passes, and nothing else.
#include "render/frame/frame.h"

#include "render/frame/cached_light.h"
#include "render/frame/sample_passes.h"
#include "render/host/pass_inputs.h"
#include "render/host/user_passes.h"
#include "render/media/media.h"
#include "render/output/debug_view.h"
#include "render/output/labels.h"
#include "render/output/motion.h"
#include "render/output/object_positions.h"
#include "render/overlay/outline.h"
#include "render/overlay/overlays.h"
#include "render/particles/particles.h"
#include "render/post/exposure.h"
#include "render/post/post_materials.h"
#include "render/post/smaa.h"
#include "render/post/taa.h"
#include "render/post/tone_map.h"
#include "render/screen_space/gtao.h"
#include "render/screen_space/ssr.h"
#include "render/translucency/translucency.h"
#include "render/water/water.h"

namespace oriel {
namespace {

/// What the pixels show.
struct VisibleSurfaces {
    Visibility visible;
    GBuffer surface;
};

LightingOptions lighting_options(const Frame& frame) {
    const RenderSettings& settings = frame.settings;
    return {.keeps_full_floats = frame.outputs.has(Output::linear),
            .shows_background = settings.environment.background,
            .max_traced_roughness = settings.ssr.enabled ? std::optional(settings.ssr.max_roughness) : std::nullopt,
            .metering = is_metered(frame) ? &settings.exposure : nullptr};
}

VisibleSurfaces shade_solid_layers(gpu::Graph& graph, Queues& queues, const Frame& frame, const Visibility& opaque,
                                   const DBuffer& decals, bool with_geometric_normals) {
    const Visibility visible =
        add_solid_layers(graph, queues, frame.scene, frame.views, opaque, frame.visibility.output);
    return {visible, shade_materials(graph, frame.scene, frame.views, visible, decals, with_geometric_normals)};
}

gpu::Image draw_translucency(gpu::Graph& graph, Queues& queues, const Frame& frame, const VisibleSurfaces& opaque,
                             const Layers& layers, const Lights& lights, const ScreenInputs& screen,
                             ReflectionTracer* tracer, gpu::Image hdr) {
    const SceneHandles& scene = frame.scene;
    const ViewSet& views = frame.views;
    const Visibility& visible = opaque.visible;

    graph.begin_stage("through");
    apply_media(graph, views, visible, lights.media, hdr);
    const Waters waters = find_water(graph, scene, views, visible, frame.settings.water);
    const Layers submerged = take_layers_behind(graph, views, waters, layers);
    blend_layers(graph, queues, scene, views, visible, submerged, lights, hdr);
    hdr = shade_water(graph, views, screen, opaque.surface, waters, lights, hdr, frame.settings.ssr, tracer);

    const Particles particles = move_particles(graph, queues, scene, views, frame.group.views, frame.emitters, lights,
                                               waters, frame.settings.particles);
    draw_particles(graph, views, visible, particles, waters, layers, particles_behind_layers, hdr);
    blend_layers(graph, queues, scene, views, visible, layers, lights, hdr, waters);
    draw_particles(graph, views, visible, particles, waters, layers, particles_before_layers, hdr);
    return hdr;
}

gpu::Image draw_lit(gpu::Graph& graph, Queues& queues, const Frame& frame, const VisibleSurfaces& opaque,
                    const FrameState& state) {
    const SceneHandles& scene = frame.scene;
    const ViewSet& views = frame.views;
    const RenderSettings& settings = frame.settings;
    const auto& [visible, surface] = opaque;

    graph.begin_stage("through");
    const Layers layers = draw_layers(graph, queues, scene, views, visible);

    graph.begin_stage("light");
    if (frame.shadow_queues != nullptr) {
        draw_shadow_maps(graph, *frame.shadow_queues, scene, views, visible, layers, frame.shadows, frame.visibility);
    }
    const Shadows shadows = frame.rays && !frame.group.maps_suns()
                                ? upload_shadows(graph, frame.shadows)
                                : draw_shadow_mask(graph, views, visible, surface, frame.shadows);
    const MediaTables media = capture_skies(graph, state.caches.get<SkyCache>(), state.lighting.lights(), scene, views,
                                            {settings.atmosphere, settings.clouds, settings.fog},
                                            std::vector(views.count(), state.accumulation.noise_index));
    const ProbeTables probes = frame.cached != nullptr
                                   ? ProbeTables{}
                                   : state.lighting.probes().upload(graph, views, settings.probes, frame.bakes_probes);
    Lights lights = gather_lights(graph, state.lighting, views, shadows, probes, media, settings.culling.bounds);
    lights.rays = frame.rays;
    lights.maps_suns = frame.group.maps_suns();
    if (frame.cached != nullptr) frame.cached->settle(graph, queues, scene, views, visible, layers, lights);
    draw_media(graph, views, visible, lights);
    const ScreenInputs screen = prepare_screen_inputs(graph, views, visible, surface);
    const gpu::Image occlusion =
        draw_occlusion(graph, views, screen, surface, settings.gtao, state.accumulation, lights.cache.views);
    const LitPicture lit = light_surfaces(graph, lights, views, visible, surface, occlusion, lighting_options(frame));
    ReflectionTracer* tracer =
        frame.cached != nullptr ? &frame.cached->reflections(graph, queues, scene, views, lights) : nullptr;
    reflect_screen(graph, views, screen, lit.hdr, lit.reflectors, settings.ssr, state.accumulation, tracer);
    return draw_translucency(graph, queues, frame, opaque, layers, lights, screen, tracer, lit.hdr);
}

gpu::Image draw_debugged(gpu::Graph& graph, const Frame& frame, const VisibleSurfaces& seen,
                         Accumulation& accumulation) {
    const RenderSettings& settings = frame.settings;
    graph.begin_stage("light");
    const ScreenInputs screen = prepare_screen_inputs(graph, frame.views, seen.visible, seen.surface);
    const gpu::Image occlusion = draw_occlusion(graph, frame.views, screen, seen.surface, settings.gtao, accumulation);
    return draw_debug_view(graph, frame.scene, frame.views, seen.visible, seen.surface, occlusion, settings.debug.view,
                           settings.environment.background);
}

DevelopedFilm develop(gpu::Graph& graph, const Frame& frame, const FrameState& state) {
    graph.begin_stage("light");
    return frame.film->develop(graph, state.pool, frame.views, frame.settings.lighting.denoise,
                               lighting_options(frame));
}

gpu::Buffer blurred_surfaces_of(gpu::Graph& graph, const Frame& frame, const Visibility& visible,
                                gpu::FramePool& pool) {
    const std::uint64_t bytes = blurred_surface_bytes(frame.views);
    if (frame.film != nullptr) return frame.film->blurred_surfaces(graph, pool, bytes);
    const gpu::Buffer surfaces = graph.create_buffer("blurred surfaces", bytes);
    note_sample_for_blur(graph, frame, visible, surfaces, true);
    return surfaces;
}

ToneMapped draw_post(gpu::Graph& graph, const Frame& frame, const VisibleSurfaces& opaque, gpu::Image hdr,
                     gpu::Image highlights, gpu::Buffer exposures, OverlayPasses& overlays, const FrameState& state) {
    const ViewSet& views = frame.views;
    const RenderSettings& settings = frame.settings;
    const PostAssets* assets = frame.group.post;

    const PostMaterials materials(graph, state.post, views, {opaque.visible.pixels, opaque.surface, exposures}, assets);
    hdr = materials.run(GraphStage::hdr, hdr);
    if (frame.taa_views) {
        const gpu::Buffer motion = draw_motion(graph, frame.scene, views, frame.taa_views, opaque.visible, true);
        hdr = resolve_taa(graph, views, frame.group.views, hdr, opaque.visible.pixels, motion, state.history);
    }
    if (settings.blurs()) {
        hdr =
            blur_picture(graph, views, hdr, blurred_surfaces_of(graph, frame, opaque.visible, state.pool), frame.blur);
        highlights = {};
    }
    hdr = overlays.draw_on_hdr(opaque.visible, hdr, exposures);
    const Bloom bloom = spread_light(graph, views, hdr, exposures, settings.bloom);
    const Grading grading = make_grading(graph, state.post, settings.grade, assets);
    ToneMapped color =
        tone_map(graph, views, {hdr, exposures, bloom, highlights}, grading, materials, settings.tonemap.tone_operator,
                 settings.grade.dither, frame.outputs, state.accumulation);
    if (state.accumulation.sample_count == 1 && (frame.film == nullptr || frame.film->sample_count() == 1)) {
        color.display = smooth_edges(graph, state.post, views, color.display, settings.antialiasing);
    }
    return color;
}

/// Adds the labels among `outputs` that `drawn` lacks. Every label without a pass of its own is a case of labels.glsl.
void draw_labels(gpu::Graph& graph, const Frame& frame, OutputSet outputs, const VisibleSurfaces& seen,
                 gpu::Buffer water, PerOutput<gpu::Buffer>& drawn) {
    const auto label = [&](Output output) {
        if (drawn[output]) return drawn[output];
        return draw_label(graph, output, frame.scene, frame.views, seen.visible, seen.surface, water);
    };
    if (outputs.has(Output::motion) && !drawn[Output::motion]) {
        drawn[Output::motion] =
            draw_motion(graph, frame.scene, frame.views, frame.previous_views, seen.visible, false, water);
    }
    if (outputs.has(Output::object_position))
        drawn[Output::object_position] =
            draw_object_positions(graph, frame.scene, frame.views, frame.group, seen.visible, water);
    if (outputs.has(Output::classes)) {
        drawn[Output::ids] = label(Output::ids);
        drawn[Output::classes] = draw_classes(graph, frame.views, frame.group, drawn[Output::ids]);
    }
    for (const OutputInfo& info : output_table) {
        if (outputs.labels().has(info.output)) drawn[info.output] = label(info.output);
    }
}

/// Rasterizes a scene that has only the objects which one of the host's passes has chosen.
ChosenLabels draw_chosen(gpu::Graph& graph, const Frame& frame, std::span<const uvec3> objects,
                         const FrameState& state) {
    const ViewSet& views = frame.views;
    const SceneHandles scene = keep_only(graph, frame.scene, objects);
    Queues& queues = state.more_queues.emplace_back(graph, state.capacities);
    const VisibilityOptions options{.mode = frame.visibility.mode,
                                    .output = output_stable_visibility,
                                    .test_bounds = frame.visibility.test_bounds,
                                    .occlusion = false,
                                    .error_pixels = frame.visibility.error_pixels,
                                    .prefix = "chosen."};
    gpu::SharedBuffer no_pyramids;
    const Visibility visible = draw_visibility(graph, queues, scene, views, options, no_pyramids);
    if (scene.any_translucent) draw_solid_layers(graph, queues, scene, views, visible, options.output);
    return {draw_label(graph, Output::ids, scene, views, visible, {}),
            draw_label(graph, Output::depth, scene, views, visible, {})};
}

/// All that the host's passes read but their labels. The graph drops what none of them does.
UserInputs draw_user_inputs(gpu::Graph& graph, const Frame& frame, std::span<const UserPass> passes,
                            const VisibleSurfaces& opaque, const FrameState& state) {
    if (passes.empty()) return {};
    UserInputs inputs{
        .depth = draw_label(graph, Output::depth, frame.scene, frame.views, opaque.visible, opaque.surface),
        .surfaces = unpack_surfaces(graph, frame.views, opaque.visible, opaque.surface)};
    for (const UserPass& pass : passes) {
        if (pass.chosen_objects) inputs.chosen[&pass] = draw_chosen(graph, frame, *pass.chosen_objects, state);
    }
    return inputs;
}

}  // namespace

void note_sample_for_blur(gpu::Graph& graph, const Frame& frame, const Visibility& visible, gpu::Buffer surfaces,
                          bool is_first) {
    const gpu::Buffer motion = frame.shutter_views
                                   ? draw_motion(graph, frame.scene, frame.views, frame.shutter_views, visible, true)
                                   : gpu::Buffer{};
    note_blurred_surfaces(graph, frame.views, visible.pixels, motion, surfaces, is_first);
}

bool is_metered(const Frame& frame) {
    const RenderSettings& settings = frame.settings;
    // These work in exposed light, and so change the linear picture too.
    const bool reads_exposure = settings.bloom.enabled || !settings.post.materials.empty() || settings.noise.enabled ||
                                settings.antialiasing.mode == AntialiasingMode::taa;
    return settings.exposure.automatic && (frame.outputs.has(Output::display) || reads_exposure);
}

FramePictures declare_frame(gpu::Graph& graph, Queues& queues, const Frame& frame, const FrameState& state) {
    const SceneHandles& scene = frame.scene;
    const ViewSet& views = frame.views;
    const RenderSettings& settings = frame.settings;
    const bool lit = is_lit(frame.outputs, settings);
    static const ViewGroup without_passes;
    UserPasses user(graph, state.caches.get<UserBuffers>(), views,
                    frame.runs_user_passes ? frame.group : without_passes);

    graph.begin_stage("update");
    user.run_before_geometry();

    graph.begin_stage("visibility");
    const Visibility visible = draw_visibility(graph, queues, scene, views, frame.visibility, state.pyramids);

    graph.begin_stage("surface");
    const DBuffer decals = draw_decals(graph, scene, views, visible, settings.decals);
    const bool with_geometric_normals =
        frame.shadows.atlas || frame.rays || frame.cached != nullptr || settings.gtao.enabled || settings.ssr.enabled;
    const GBuffer surface = shade_materials(graph, scene, views, visible, decals, with_geometric_normals,
                                            lit && state.lighting.lights().has_masks());
    const VisibleSurfaces opaque{visible, surface};
    const OutputSet user_labels = frame.outputs.has_color() ? labels_read_by(user.passes()) : OutputSet{};
    const bool labels_layers = scene.any_translucent && (!lit || frame.outputs.has_labels() || !user_labels.empty() ||
                                                         frame.picks || has_outline(frame.group, settings.overlay));
    const VisibleSurfaces labelled =
        labels_layers ? shade_solid_layers(graph, queues, frame, visible, decals, !lit) : opaque;
    const DevelopedFilm traced = lit && frame.film != nullptr ? develop(graph, frame, state) : DevelopedFilm{};
    gpu::Image hdr = traced.hdr;
    if (!hdr) {
        hdr = lit ? draw_lit(graph, queues, frame, opaque, state)
                  : draw_debugged(graph, frame, labelled, state.accumulation);
    }

    graph.begin_stage("post");
    FramePictures pictures{.visible = labelled.visible};
    UserInputs inputs =
        frame.outputs.has_color() ? draw_user_inputs(graph, frame, user.passes(), opaque, state) : UserInputs{};
    if (frame.labels_water && !user_labels.empty())
        pictures.water_hits = hit_water(graph, scene, views, labelled.visible);
    draw_labels(graph, frame, user_labels, labelled, pictures.water_hits, inputs.labels);
    OverlayPasses overlays(graph, scene, views, frame.group, settings.overlay, state.caches.get<DrawListImages>(),
                           bool(frame.taa_views));
    ToneMapped color;
    if (frame.outputs.has_color()) {
        hdr = user.run_on_hdr(hdr, inputs);
        if (is_metered(frame)) {
            pictures.exposures =
                expose(graph, views, hdr, settings.exposure, *scene.clocks, state.history, state.accumulation);
        }
        color = draw_post(graph, frame, opaque, hdr, traced.highlights, pictures.exposures, overlays, state);
    }
    if (color.display) {
        color.display = user.run_on_display(color.display, inputs);
        const gpu::Buffer selected = overlays.find_hits(labelled.visible, true);
        draw_outline(graph, scene, views, frame.group, settings.overlay, labelled.visible, selected, color.display);
        overlays.draw_on_display(visible, color.display);
    }

    graph.begin_stage("output");
    pictures.outputs = inputs.labels;
    pictures.outputs[Output::display] = color.display;
    pictures.outputs[Output::linear] = color.linear;
    if (frame.labels_water && user_labels.empty())
        pictures.water_hits = hit_water(graph, scene, views, labelled.visible);
    draw_labels(graph, frame, frame.outputs, labelled, pictures.water_hits, pictures.outputs);
    if (frame.picks) pictures.overlay_hits = overlays.find_hits(labelled.visible, false);
    return pictures;
}

}  // namespace oriel
