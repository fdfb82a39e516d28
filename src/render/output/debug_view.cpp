#include "render/output/debug_view.h"

#include "render/lighting/lighting_data.h"
#include "render/output/output_data.h"
#include "shaders/debug_view.h"

namespace oriel {

static_assert(uint(DebugView::clusters) == show_clusters && uint(DebugView::base_color) == show_base_color &&
              uint(DebugView::depth) == show_depth);

gpu::Image draw_debug_view(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views,
                           const Visibility& visible, const GBuffer& surface, const gpu::Image& occlusion,
                           DebugView shown, bool shows_background) {
    const float background_alpha = shows_background ? 1 : 0;
    const gpu::Image target = graph.create_image("debug view", {VK_FORMAT_R16G16B16A16_SFLOAT, views.atlas});
    const bool with_gtao = occlusion && shown == DebugView::occlusion;
    graph.compute("debug_view", {shaders::debug_view, shaders::DebugViewConstants{.scene_features = scene.features()}},
                  views.pixels(), [=, table = views.table](gpu::Pass& pass) {
                      return DebugParameters{.scene = scene.read(pass),
                                             .views = pass.read(table),
                                             .visibility = pass.read(visible.pixels),
                                             .visible = pass.read(visible.clusters),
                                             .overdraw = pass.read(visible.overdraw),
                                             .gbuffer = surface.sample(pass),
                                             .target = pass.write(target),
                                             .shown = uint(shown),
                                             .occlusion = with_gtao ? pass.sample(occlusion) : no_occlusion,
                                             .background_alpha = background_alpha};
                  });
    return target;
}

}  // namespace oriel
