// The order of passes, and nothing else.
#include "render/frame.h"

#include "render/ambient/gtao.h"
#include "render/output/debug_view.h"
#include "render/output/motion.h"
#include "render/post/develop.h"
#include "render/shots.h"

namespace oriel {
namespace {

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
