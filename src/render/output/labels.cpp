#include "render/output/labels.h"

#include "render/output/output_data.h"
#include "shaders/labels.h"

namespace oriel {

Labels draw_labels(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, const Visibility& visible,
                   const GBuffer& surface, gpu::Buffer water) {
    const std::uint64_t plane_bytes = views.atlas_pixels() * sizeof(uint);
    const auto draw = [&](const char* name, uint label, uint channels, const GBuffer& gbuffer) {
        const gpu::Buffer target = graph.create_buffer(name, plane_bytes * channels);
        graph.compute(name, {shaders::labels, scene.specialize({label, bool(water)})}, views.pixels(),
                      [=, table = views.table](gpu::Pass& pass) {
                          return LabelParameters{.scene = scene.read(pass),
                                                 .views = pass.read(table),
                                                 .visibility = pass.read(visible.pixels),
                                                 .visible = pass.read(visible.clusters),
                                                 .water = pass.read(water),
                                                 .target = pass.write(target),
                                                 .gbuffer = gbuffer.sample(pass),
                                                 .words_per_pixel = uint(visible.pixels.size / plane_bytes)};
                      });
        return target;
    };
    return {.depth = draw("depth", label_depth, 1, {}),
            .normal = draw("normal", label_normal, 3, surface),
            .ids = draw("ids", label_id, 1, {})};
}

}  // namespace oriel
