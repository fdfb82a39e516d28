#include "render/worlds/replica_cameras.h"

#include "shaders/place_cameras.h"
#include "shaders/survey_replicas.h"

namespace oriel {

gpu::Buffer survey_replicas(gpu::Graph& graph, const NodeTables& nodes, gpu::Buffer boxes, gpu::Buffer counts) {
    const gpu::Buffer bounds = graph.create_buffer("replica bounds", nodes.replica_count * sizeof(ReplicaBox));
    const auto slot_count = uint(boxes.size / bounds.size);
    graph.compute("worlds.survey", shaders::survey_replicas,
                  gpu::Groups{{divide_up(nodes.replica_count, gpu::subgroups_per_group), 1, 1}}, [=](gpu::Pass& pass) {
                      return SurveyParameters{nodes.read(pass), pass.modify(boxes), pass.write(bounds),
                                              pass.accumulate(counts), slot_count};
                  });
    return bounds;
}

void place_cameras(gpu::Graph& graph, const NodeTables& nodes, std::span<const ReplicaCamera> cameras,
                   const CameraTables& tables, const dvec3& anchor, const Box& shared_bounds) {
    std::vector<CameraRecord> rows;
    for (const ReplicaCamera& camera : cameras) {
        const Lens& lens = camera.lens;
        rows.push_back(
            {camera.parent, lens.orthographic, float(lens.near), std::isfinite(lens.far) ? float(lens.far) : 0});
    }
    const gpu::Buffer records = graph.upload("worlds.cameras", rows);
    const SplitPosition split(anchor);
    const float beyond = std::numeric_limits<float>::max();
    const vec3 low = shared_bounds.empty() ? vec3(beyond) : vec3(shared_bounds.min - anchor);
    const vec3 high = shared_bounds.empty() ? vec3(-beyond) : vec3(shared_bounds.max - anchor);
    graph.compute("worlds.cameras", shaders::place_cameras, gpu::Threads{{rows.size(), nodes.replica_count, 1}},
                  [=, count = uint(rows.size())](gpu::Pass& pass) {
                      return PlaceCamerasParameters{.nodes = nodes.read(pass),
                                                    .records = pass.read(records),
                                                    .states = pass.read(tables.states),
                                                    .earlier_states = pass.read(tables.earlier_states),
                                                    .bounds = pass.read(tables.bounds),
                                                    .cameras = pass.write(tables.placed),
                                                    .counts = pass.accumulate(tables.counts),
                                                    .anchor_high = split.high,
                                                    .camera_count = count,
                                                    .anchor_low = split.low,
                                                    .shared_low = low,
                                                    .shared_high = high};
                  });
}

ViewProxy view_of(const PlacedCamera& placed, ViewProxy first) {
    first.eye = dvec3(placed.eye_high) + dvec3(placed.eye_low);
    first.world_from_view = placed.world_from_view;
    first.lens.near = placed.near;
    first.lens.far = placed.far > 0 ? placed.far : std::numeric_limits<double>::infinity();
    if (placed.orthographic != 0) return first;
    const dvec2 before = dvec2(placed.principal_point) / dvec2(placed.focal_lengths);
    const dvec2 after = dvec2(first.size) / dvec2(placed.focal_lengths) - before;
    first.edges = dvec4(-before.x, after.x, -after.y, before.y);
    return first;
}

}  // namespace oriel
