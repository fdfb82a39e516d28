#include "render/translucency/translucency.h"

#include <algorithm>

#include "render/core/blur_pyramid.h"
#include "render/translucency/translucency_data.h"
#include "render/visibility/blocks.h"
#include "shaders/blend_layers.h"
#include "shaders/deep_layers.h"
#include "shaders/finish_deep.h"
#include "shaders/merge_layers.h"

namespace oriel {
namespace {

bool has_translucent_lobes(const MasterInUse& use) {
    return (use.flags & instance_translucent) != 0 && use.has_lobes();
}

}  // namespace

BlendedLayers shade_layers(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                           const Visibility& visible, const Layers& layers, const Lights& lights, const gpu::Image& hdr,
                           const Waters& waters) {
    const bool lobes = std::ranges::any_of(scene.masters, has_translucent_lobes);
    const uint light_features = lights.surface_features(false, lobes) | (waters ? feature_water : 0);
    const RayTables rays = lights.rays ? lights.rays : RayTables{scene, views.table};
    const GraphCode code = rays ? GraphCode::all : GraphCode::layers;
    const auto shading = [=](gpu::Pass& pass, const LayerAccess& access) {
        return LayerShading{pass.read(visible.clusters), pass.read(visible.pixels), access, pass.read(waters.bodies),
                            pass.read(waters.spans)};
    };

    const BlurPyramid behind = lobes ? build_blur_pyramid(graph, "layers.blur", views, hdr) : BlurPyramid{hdr};
    const gpu::Image target = graph.create_image("hdr with layers", hdr.description);
    const Queue deep =
        queues.add(deep_queue_name, {sizeof(DeepPixel), layers.expects_deep ? 1u << 16 : 0, deep_group_size});
    const uint lanes = graph.device().adapter().subgroup_size;
    const Queue blocks = list_layered_blocks(graph, views, layers);
    // The pixels that wait are no longer beside their neighbours, with whom they would find a penumbra.
    const bool defers = rays.can_defer && !rays.has_soft_sun;
    const Queue waiting =
        defers ? queues.add("layers.waiting", {sizeof(PixelBlock), 1 << 16, lanes * gpu::subgroups_per_group})
               : Queue{};
    const auto blend = [&](const char* name, bool takes_waiting) {
        const shaders::BlendLayersConstants constants{
            .takes_waiting = takes_waiting,
            .ray_features = lights.ray_features() | (defers && !takes_waiting ? rays_are_deferred : 0),
            .light_features = light_features,
            .scene_features = scene.shading_features()};
        graph.compute(name, {scene.with_graphs(shaders::blend_layers, code), constants},
                      (takes_waiting ? waiting : blocks).dispatch(), [=](gpu::Pass& pass) {
                          if (takes_waiting) pass.sample(target);  // its other texels stay
                          return BlendParameters{
                              .rays = rays.read(pass),
                              .shading = shading(pass, layers.modify(pass)),
                              .light = lights.read(pass),
                              .blocks = blocks.consume(pass),
                              .waiting = takes_waiting ? waiting.consume(pass) : waiting.append(pass),
                              .deep = deep.append(pass),
                              .behind = behind.sample(pass),
                              .target = pass.write(target),
                              .largest_value = largest_value(target)};
                      });
    };
    blend("layers.blend", false);
    if (defers) blend("layers.traced", true);
    if (deep.capacity == 0) return {target, blocks};

    const Queue small = list_deep_triangles(graph, queues, scene, views, visible, layers);
    for (const bool sums_light : {false, true}) {
        const gpu::Kernel kernel(scene.with_graphs(shaders::deep_layers, code),
                                 shaders::DeepLayersConstants{.sums_light = sums_light,
                                                              .ray_features = lights.ray_features(),
                                                              .light_features = light_features,
                                                              .scene_features = scene.features()});
        for (const auto& [work, lanes_per_piece] : {std::pair(layers.pieces, lanes), std::pair(small, 1u)}) {
            graph.compute(sums_light ? "layers.deep.light" : "layers.deep.moments", kernel, work.dispatch(),
                          [=](gpu::Pass& pass) {
                              return DeepParameters{.rays = rays.read(pass),
                                                    .shading = shading(pass, layers.read(pass)),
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
    return {target, blocks};
}

void blend_layers(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                  const Visibility& visible, const Layers& layers, const Lights& lights, const gpu::Image& hdr,
                  const Waters& waters) {
    if (!layers) return;
    const BlendedLayers blended = shade_layers(graph, queues, scene, views, visible, layers, lights, hdr, waters);
    graph.compute(
        "layers.merge", shaders::merge_layers, blended.blocks.dispatch(), [=, table = views.table](gpu::Pass& pass) {
            pass.sample(hdr);  // its other texels stay
            return MergeLayersParameters{pass.read(table), pass.read(layers.counts), blended.blocks.consume(pass),
                                         pass.sample(blended.hdr), pass.write(hdr)};
        });
}

}  // namespace oriel
