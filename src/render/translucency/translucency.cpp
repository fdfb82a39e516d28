#include "render/translucency/translucency.h"

#include <algorithm>

#include "render/core/blur_pyramid.h"
#include "render/translucency/translucency_data.h"
#include "shaders/blend_layers.h"
#include "shaders/deep_layers.h"
#include "shaders/finish_deep.h"

namespace oriel {
namespace {

bool has_translucent_lobes(const MasterInUse& use) {
    return (use.flags & instance_translucent) != 0 && use.has_lobes();
}

}  // namespace

gpu::Image blend_layers(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                        const Visibility& visible, const Layers& layers, const Lights& lights, const gpu::Image& hdr,
                        const Waters& waters) {
    if (!layers) return hdr;
    const bool lobes = std::ranges::any_of(scene.masters, has_translucent_lobes);
    const uint light_features = lights.features(false, lobes) | (waters ? feature_water : 0);
    const auto shading = [=, table = views.table](gpu::Pass& pass, const LayerAccess& access) {
        return LayerShading{scene.read(pass),          pass.read(table), pass.read(visible.clusters),
                            pass.read(visible.pixels), access,           pass.read(waters.bodies),
                            pass.read(waters.spans)};
    };

    const BlurPyramid behind = lobes ? build_blur_pyramid(graph, "layers.blur", views, hdr) : BlurPyramid{hdr};
    const gpu::Image target = graph.create_image("hdr with layers", hdr.description);
    const Queue deep =
        queues.add(deep_queue_name, {sizeof(DeepPixel), layers.expects_deep ? 1u << 16 : 0, deep_group_size});
    const uint lanes = graph.device().adapter().subgroup_size;
    const uvec2 group = gpu::lane_block(lanes) * uvec2(gpu::subgroups_per_group, 1);
    graph.compute("layers.blend",
                  {scene.with_graphs(shaders::blend_layers, GraphCode::layers),
                   shaders::BlendLayersConstants{.light_features = light_features, .scene_features = scene.features()}},
                  gpu::Groups{uvec3(divide_up(views.largest, group), views.count())}, [=](gpu::Pass& pass) {
                      return BlendParameters{.shading = shading(pass, layers.modify(pass)),
                                             .light = lights.read(pass),
                                             .deep = deep.append(pass),
                                             .behind = behind.sample(pass),
                                             .target = pass.write(target),
                                             .largest_value = largest_value(target)};
                  });
    if (deep.capacity == 0) return target;

    const Queue small = list_deep_triangles(graph, queues, scene, views, visible, layers);
    for (const bool sums_light : {false, true}) {
        const gpu::Kernel kernel(
            scene.with_graphs(shaders::deep_layers, GraphCode::layers),
            shaders::DeepLayersConstants{
                .sums_light = sums_light, .light_features = light_features, .scene_features = scene.features()});
        for (const auto& [work, lanes_per_piece] : {std::pair(layers.pieces, lanes), std::pair(small, 1u)}) {
            graph.compute(sums_light ? "layers.deep.light" : "layers.deep.moments", kernel, work.dispatch(),
                          [=](gpu::Pass& pass) {
                              return DeepParameters{.shading = shading(pass, layers.read(pass)),
                                                    .light = lights.read(pass),
                                                    .work = work.consume(pass),
                                                    .deep = pass.modify(deep.items),
                                                    .lanes_per_piece = lanes_per_piece};
                          });
        }
    }
    graph.compute("layers.deep.finish", shaders::finish_deep, deep.dispatch(), [=](gpu::Pass& pass) {
        return FinishDeepParameters{deep.consume(pass), pass.write(target), largest_value(target)};
    });
    return target;
}

}  // namespace oriel
