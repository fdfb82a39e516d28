#include "render/output/motion.h"

#include "render/output/output_data.h"
#include "shaders/motion.h"

namespace oriel {

gpu::Buffer draw_motion(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, gpu::Buffer previous_views,
                        const Visibility& visible, bool for_taa, gpu::Buffer water) {
    const gpu::Buffer target = graph.create_buffer("motion", views.atlas_pixels() * sizeof(vec2));
    graph.compute(
        for_taa ? "taa.motion" : "motion",
        {scene.with_graphs(shaders::motion, GraphCode::offsets),
         shaders::MotionConstants{.for_taa = for_taa, .with_water = bool(water), .scene_features = scene.features()}},
        views.pixels(), [=, table = views.table](gpu::Pass& pass) {
            return MotionParameters{.scene = scene.read(pass),
                                    .views = pass.read(table),
                                    .previous_views = pass.read(previous_views),
                                    .previous = pass.read(scene.previous),
                                    .visibility = pass.read(visible.pixels),
                                    .visible = pass.read(visible.clusters),
                                    .water = pass.read(water),
                                    .target = pass.write(target),
                                    .step = scene.step};
        });
    return target;
}

}  // namespace oriel
