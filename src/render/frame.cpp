// The order of passes, and nothing else.
#include "render/frame.h"

#include "render/output/debug_view.h"

namespace oriel {

FramePictures declare_frame(gpu::Graph& graph, Queues& queues, const Frame& frame, VisibilityHistory& history,
                            Lighting& lighting, Film& film) {
    const auto& [scene, views, settings, visibility, outputs] = frame;

    graph.begin_stage("visibility");
    const Visibility visible = draw_visibility(graph, queues, scene, views, visibility, history.pyramid);

    graph.begin_stage("surface");
    const GBuffer surface = shade_materials(graph, scene, views, visible);

    graph.begin_stage("light");
    const gpu::Image hdr = settings.debug.view == DebugView::none
                               ? light_surfaces(graph, lighting, views, visible, surface, settings, outputs)
                               : draw_debug_view(graph, scene, views, visible, surface, settings.debug.view);

    graph.begin_stage("post");
    const Developed color = develop(graph, views, hdr, settings, outputs, film);

    graph.begin_stage("output");
    return {color, draw_labels(graph, scene, views, visible, surface)};
}

}  // namespace oriel
