#include "render/output/object_positions.h"

#include "shaders/object_positions.h"

namespace oriel {

ObjectFrameTables upload_object_frames(gpu::Graph& graph, const SceneHandles& scene, const ViewGroup& group) {
    const ViewRows shared = upload_view_rows(graph, group, &ViewExtras::object_frames);
    // lavapipe reads a uniform address even in a branch that no lane takes.
    if (!scene.object_frames) return {shared, shared.rows};
    return {shared, scene.object_frames, scene.first_replica_instance};
}

gpu::Buffer draw_object_positions(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views,
                                  const ViewGroup& group, const Visibility& visible, gpu::Buffer water) {
    const gpu::Buffer target = graph.create_buffer("object positions", views.atlas_pixels() * sizeof(vec3));
    const shaders::ObjectPositionsConstants constants{.with_water = bool(water), .scene_features = scene.features()};
    graph.compute("object_position", {scene.with_graphs(shaders::object_positions, GraphCode::offsets), constants},
                  views.pixels(),
                  [=, table = views.table, objects = upload_object_frames(graph, scene, group)](gpu::Pass& pass) {
                      return ObjectPositionParameters{.scene = scene.read(pass),
                                                      .objects = objects.read(pass),
                                                      .views = pass.read(table),
                                                      .visibility = pass.read(visible.pixels),
                                                      .visible = pass.read(visible.clusters),
                                                      .water = pass.read(water),
                                                      .target = pass.write(target)};
                  });
    return target;
}

}  // namespace oriel
