// The order of passes, and nothing else.
#include "render/frame.h"

#include "render/ambient/gtao.h"
#include "render/ambient/ssr.h"
#include "render/output/debug_view.h"
#include "render/output/motion.h"
#include "render/shots.h"
#include "render/translucency/translucency.h"

namespace oriel {

FramePictures declare_frame(gpu::Graph& graph, Queues& queues, const Frame& frame, gpu::SharedBuffer& pyramids,
                            Lighting& lighting, Film& film, UserPasses& user) {
    const auto& [scene, views, settings, visibility, outputs, picks, previous_views, shadow_plan, shadow_queues] =
        frame;

    graph.begin_stage("update");
    user.run_before_geometry();

    graph.begin_stage("visibility");
    const Visibility visible = draw_visibility(graph, queues, scene, views, visibility, pyramids);
    const bool is_lit = has_color(outputs) && settings.debug.view == DebugView::none;
    const Layers layers = is_lit ? draw_layers(graph, queues, scene, views, visible) : Layers{};
    const bool is_labelled = !is_lit || has_labels(outputs) || picks;
    const Visibility solid =
        is_labelled ? add_solid_layers(graph, queues, scene, views, visible, visibility.output) : visible;

    graph.begin_stage("surface");
    const DBuffer decals = draw_decals(graph, scene, views, visible, settings.decals);
    const bool with_facets = shadow_plan.atlas || settings.gtao.enabled || settings.ssr.enabled;
    const GBuffer surface = shade_materials(graph, scene, views, visible, decals, with_facets);
    const GBuffer solid_surface =
        solid.has_solid_layers ? shade_materials(graph, scene, views, solid, {}, !is_lit) : surface;

    graph.begin_stage("light");
    if (shadow_queues != nullptr)
        draw_shadow_maps(graph, *shadow_queues, scene, views, visible, layers, shadow_plan, visibility);
    const Shadows shadows = draw_shadow_mask(graph, views, visible, surface, shadow_plan);
    const Lights lights = gather_lights(graph, lighting, views, shadows, settings);
    const Screen screen = survey_screen(graph, views, is_lit ? visible : solid, is_lit ? surface : solid_surface);
    const gpu::Image occlusion =
        draw_occlusion(graph, views, screen, is_lit ? surface : solid_surface, settings.gtao, film);
    const LitPicture lit =
        is_lit ? light_surfaces(graph, lights, views, visible, surface, occlusion, settings, outputs)
               : LitPicture{draw_debug_view(graph, scene, views, solid, solid_surface, occlusion, settings.debug.view)};
    reflect_screen(graph, views, screen, lit.hdr, lit.reflectors, settings.ssr, film);

    graph.begin_stage("through");
    const gpu::Image hdr = blend_layers(graph, queues, scene, views, visible, layers, lights, lit.hdr);

    graph.begin_stage("post");
    const gpu::Buffer depth =
        user.read_depth() ? draw_labels(graph, scene, views, visible, surface).depth : gpu::Buffer{};
    const gpu::Image changed = outputs.display || outputs.linear ? user.run_on_hdr(hdr, depth) : hdr;
    Developed color = develop(graph, views, changed, settings, outputs, film);
    if (color.display) color.display = user.run_on_display(color.display, depth);

    graph.begin_stage("output");
    return {.color = color,
            .labels = draw_labels(graph, scene, views, solid, solid_surface),
            .motion = outputs.motion ? draw_motion(graph, scene, views, previous_views, solid) : gpu::Buffer{},
            .visible = solid};
}

}  // namespace oriel
