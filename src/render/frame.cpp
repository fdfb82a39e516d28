// The order of passes, and nothing else.
#include "render/frame.h"

#include "render/ambient/gtao.h"
#include "render/ambient/ssr.h"
#include "render/output/debug_view.h"
#include "render/output/motion.h"
#include "render/shots.h"
#include "render/translucency/translucency.h"

namespace oriel {
namespace {

/// What the pixels show.
struct Seen {
    Visibility visible;
    GBuffer surface;
};

gpu::Image draw_lit(gpu::Graph& graph, Queues& queues, const Frame& frame, const Seen& opaque, Lighting& lighting,
                    Film& film) {
    const auto& [scene, views, settings, visibility, outputs, picks, previous_views, shadow_plan, shadow_queues] =
        frame;
    const auto& [visible, surface] = opaque;

    graph.begin_stage("through");
    const Layers layers = draw_layers(graph, queues, scene, views, visible);

    graph.begin_stage("light");
    if (shadow_queues != nullptr) {
        draw_shadow_maps(graph, *shadow_queues, scene, views, visible, layers, shadow_plan, visibility);
    }
    const Shadows shadows = draw_shadow_mask(graph, views, visible, surface, shadow_plan);
    const Lights lights = gather_lights(graph, lighting, views, shadows, settings);
    const Screen screen = survey_screen(graph, views, visible, surface);
    const gpu::Image occlusion = draw_occlusion(graph, views, screen, surface, settings.gtao, film);
    const LitPicture lit = light_surfaces(graph, lights, views, visible, surface, occlusion, settings, outputs);
    reflect_screen(graph, views, screen, lit.hdr, lit.reflectors, settings.ssr, film);

    graph.begin_stage("through");
    return blend_layers(graph, queues, scene, views, visible, layers, lights, lit.hdr);
}

gpu::Image draw_debugged(gpu::Graph& graph, const Frame& frame, const Seen& seen, Film& film) {
    graph.begin_stage("light");
    const Screen screen = survey_screen(graph, frame.views, seen.visible, seen.surface);
    const gpu::Image occlusion = draw_occlusion(graph, frame.views, screen, seen.surface, frame.settings.gtao, film);
    return draw_debug_view(graph, frame.scene, frame.views, seen.visible, seen.surface, occlusion,
                           frame.settings.debug.view);
}

}  // namespace

FramePictures declare_frame(gpu::Graph& graph, Queues& queues, const Frame& frame, gpu::SharedBuffer& pyramids,
                            Lighting& lighting, Film& film, UserPasses& user) {
    const auto& [scene, views, settings, visibility, outputs, picks, previous_views, shadow_plan, shadow_queues] =
        frame;
    const bool is_lit = has_color(outputs) && settings.debug.view == DebugView::none;

    graph.begin_stage("update");
    user.run_before_geometry();

    graph.begin_stage("visibility");
    const Visibility visible = draw_visibility(graph, queues, scene, views, visibility, pyramids);

    graph.begin_stage("surface");
    const DBuffer decals = draw_decals(graph, scene, views, visible, settings.decals);
    const bool with_facets = shadow_plan.atlas || settings.gtao.enabled || settings.ssr.enabled;
    const GBuffer surface = shade_materials(graph, scene, views, visible, decals, with_facets);
    Seen labelled{visible, surface};
    if (scene.any_translucent && (!is_lit || has_labels(outputs) || picks)) {
        labelled.visible = add_solid_layers(graph, queues, scene, views, visible, visibility.output);
        labelled.surface = shade_materials(graph, scene, views, labelled.visible, decals, !is_lit);
    }

    const gpu::Image hdr = is_lit ? draw_lit(graph, queues, frame, {visible, surface}, lighting, film)
                                  : draw_debugged(graph, frame, labelled, film);

    graph.begin_stage("post");
    const gpu::Buffer depth =
        user.read_depth() ? draw_labels(graph, scene, views, visible, surface).depth : gpu::Buffer{};
    const gpu::Image changed = outputs.display || outputs.linear ? user.run_on_hdr(hdr, depth) : hdr;
    Developed color = develop(graph, views, changed, settings, outputs, film);
    if (color.display) color.display = user.run_on_display(color.display, depth);

    graph.begin_stage("output");
    return {
        .color = color,
        .labels = draw_labels(graph, scene, views, labelled.visible, labelled.surface),
        .motion = outputs.motion ? draw_motion(graph, scene, views, previous_views, labelled.visible) : gpu::Buffer{},
        .visible = labelled.visible};
}

}  // namespace oriel
