// The order of passes, and nothing else.
#include "render/frame/frame.h"

#include "render/frame/sample_passes.h"
#include "render/media/media.h"
#include "render/output/debug_view.h"
#include "render/output/motion.h"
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
struct Seen {
    Visibility visible;
    GBuffer surface;
};

Seen draw_solid_layers(gpu::Graph& graph, Queues& queues, const Frame& frame, const Visibility& opaque,
                       const DBuffer& decals, bool with_geometric_normals) {
    const Visibility visible =
        add_solid_layers(graph, queues, frame.scene, frame.views, opaque, frame.visibility.output);
    return {visible, shade_materials(graph, frame.scene, frame.views, visible, decals, with_geometric_normals)};
}

gpu::Image draw_translucency(gpu::Graph& graph, Queues& queues, const Frame& frame, const Seen& opaque,
                             const Layers& layers, const Lights& lights, const ScreenInputs& screen, gpu::Image hdr) {
    const SceneHandles& scene = frame.scene;
    const ViewSet& views = frame.views;
    const Visibility& visible = opaque.visible;

    graph.begin_stage("through");
    apply_media(graph, views, visible, lights.air, hdr);
    const Waters waters = find_water(graph, scene, views, visible, frame.settings.water);
    const Layers submerged = take_layers_behind(graph, views, waters, layers);
    hdr = blend_layers(graph, queues, scene, views, visible, submerged, lights, hdr);
    hdr = shade_water(graph, views, screen, opaque.surface, waters, lights, hdr, frame.settings.ssr);

    const Particles particles = move_particles(graph, queues, scene, views, lights, waters, frame.settings.particles);
    draw_particles(graph, views, visible, particles, waters, layers, particles_behind_layers, hdr);
    hdr = blend_layers(graph, queues, scene, views, visible, layers, lights, hdr, waters);
    draw_particles(graph, views, visible, particles, waters, layers, particles_before_layers, hdr);
    return hdr;
}

gpu::Image draw_lit(gpu::Graph& graph, Queues& queues, const Frame& frame, const Seen& opaque, Lighting& lighting,
                    Accumulation& accumulation) {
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
    const Shadows shadows = draw_shadow_mask(graph, views, visible, surface, frame.shadows);
    const MediaTables air =
        capture_skies(graph, lighting.skies(), lighting.lights(), scene, views, settings, accumulation.noise_index);
    const Lights lights = gather_lights(graph, lighting, views, shadows, air, settings);
    draw_media(graph, views, visible, lights);
    const ScreenInputs screen = prepare_screen_inputs(graph, views, visible, surface);
    const gpu::Image occlusion = draw_occlusion(graph, views, screen, surface, settings.gtao, accumulation);
    const LitPicture lit = light_surfaces(graph, lights, views, visible, surface, occlusion, settings, frame.outputs);
    reflect_screen(graph, views, screen, lit.hdr, lit.reflectors, settings.ssr, accumulation);
    return draw_translucency(graph, queues, frame, opaque, layers, lights, screen, lit.hdr);
}

gpu::Image draw_debugged(gpu::Graph& graph, const Frame& frame, const Seen& seen, Accumulation& accumulation) {
    graph.begin_stage("light");
    const ScreenInputs screen = prepare_screen_inputs(graph, frame.views, seen.visible, seen.surface);
    const gpu::Image occlusion =
        draw_occlusion(graph, frame.views, screen, seen.surface, frame.settings.gtao, accumulation);
    return draw_debug_view(graph, frame.scene, frame.views, seen.visible, seen.surface, occlusion, frame.settings);
}

ToneMapped draw_post(gpu::Graph& graph, const Frame& frame, const Seen& opaque, gpu::Image hdr, const PostChain& post,
                     OverlayPasses& overlays, Accumulation& accumulation) {
    const ViewSet& views = frame.views;
    const RenderSettings& settings = frame.settings;
    const PostAssets* assets = post.group.post;

    const gpu::Buffer exposures =
        expose(graph, views, hdr, settings, frame.outputs, *frame.scene.clocks, post.histories, accumulation);
    const PostMaterials materials(graph, post.store, views, {opaque.visible.pixels, opaque.surface, exposures}, assets);
    hdr = materials.run(GraphStage::hdr, hdr);
    if (post.taa_views) {
        const gpu::Buffer motion = draw_motion(graph, frame.scene, views, post.taa_views, opaque.visible, true);
        hdr = resolve_taa(graph, views, post.group.views, hdr, opaque.visible.pixels, motion, post.histories);
    }
    hdr = overlays.draw_on_hdr(opaque.visible, hdr, exposures);
    const Bloom bloom = spread_light(graph, views, hdr, exposures, settings.bloom);
    const Grading grading = make_grading(graph, post.store, settings.grade, assets);
    ToneMapped color =
        tone_map(graph, views, {hdr, exposures, bloom}, grading, materials, settings, frame.outputs, accumulation);
    color.exposures = exposures;
    if (accumulation.sample_count == 1)
        color.display = smooth_edges(graph, post.store, views, color.display, settings.antialiasing);
    return color;
}

}  // namespace

FramePictures declare_frame(gpu::Graph& graph, Queues& queues, const Frame& frame, gpu::SharedBuffer& pyramids,
                            Lighting& lighting, Accumulation& accumulation, UserPasses& user, const PostChain& post) {
    const auto& [scene, views, settings, visibility, outputs, picks, previous_views, shadow_plan, shadow_queues,
                 labels_water] = frame;
    const bool is_lit = has_color(outputs) && settings.debug.view == DebugView::none;

    graph.begin_stage("update");
    user.run_before_geometry();

    graph.begin_stage("visibility");
    const Visibility visible = draw_visibility(graph, queues, scene, views, visibility, pyramids);

    graph.begin_stage("surface");
    const DBuffer decals = draw_decals(graph, scene, views, visible, settings.decals);
    const bool with_geometric_normals = shadow_plan.atlas || settings.gtao.enabled || settings.ssr.enabled;
    const GBuffer surface = shade_materials(graph, scene, views, visible, decals, with_geometric_normals);
    const Seen opaque{visible, surface};
    const bool labels_layers =
        scene.any_translucent && (!is_lit || has_labels(outputs) || picks || has_outline(post.group));
    const Seen labelled = labels_layers ? draw_solid_layers(graph, queues, frame, visible, decals, !is_lit) : opaque;

    const gpu::Image hdr = is_lit ? draw_lit(graph, queues, frame, opaque, lighting, accumulation)
                                  : draw_debugged(graph, frame, labelled, accumulation);

    graph.begin_stage("post");
    const gpu::Buffer depth =
        user.read_depth() ? draw_labels(graph, scene, views, visible, surface).depth : gpu::Buffer{};
    OverlayPasses overlays(graph, scene, views, post.group, post.draw_lists, bool(post.taa_views));
    ToneMapped color;
    if (has_color(outputs))
        color = draw_post(graph, frame, opaque, user.run_on_hdr(hdr, depth), post, overlays, accumulation);
    if (color.display) {
        color.display = user.run_on_display(color.display, depth);
        const gpu::Buffer selected = overlays.find_hits(labelled.visible, true);
        draw_outline(graph, scene, views, post.group, labelled.visible, selected, color.display);
        overlays.draw_on_display(visible, color.display);
    }

    graph.begin_stage("output");
    const gpu::Buffer water = labels_water ? hit_water(graph, scene, views, labelled.visible) : gpu::Buffer{};
    return {.color = color,
            .labels = draw_labels(graph, scene, views, labelled.visible, labelled.surface, water),
            .motion = outputs.motion ? draw_motion(graph, scene, views, previous_views, labelled.visible, false, water)
                                     : gpu::Buffer{},
            .visible = labelled.visible,
            .overlay_hits = picks ? overlays.find_hits(labelled.visible, false) : gpu::Buffer{},
            .water_hits = water};
}

}  // namespace oriel
