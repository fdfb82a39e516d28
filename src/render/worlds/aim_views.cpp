#include "render/worlds/aim_views.h"

#include "render/worlds/worlds_data.h"
#include "shaders/aim_views.h"

namespace oriel {

gpu::Buffer aim_views(gpu::Graph& graph, gpu::Uploader& uploader, const ViewSet& views, const DeviceCameras& cameras,
                      const dvec2& sample_offset, bool is_for_motion) {
    // The rows cross the bus once, not with each replay.
    const auto bytes = std::as_bytes(std::span(views.rows));
    const auto rows = std::make_shared<gpu::BufferResource>(graph.device(), bytes.size());
    uploader.upload(rows, 0, bytes);

    const gpu::Buffer table = graph.create_buffer("views", bytes.size());
    graph.compute("views.aim", shaders::aim_views, gpu::Threads{{views.count(), 1, 1}},
                  [=, source = graph.import(rows), placed = graph.import(cameras.cameras),
                   count = views.count()](gpu::Pass& pass) {
                      return AimViewsParameters{.source = pass.read(source),
                                                .target = pass.write(table),
                                                .cameras = pass.read(placed),
                                                .sample_offset = sample_offset,
                                                .view_count = count,
                                                .camera_count = cameras.camera_count,
                                                .first_camera = cameras.first_camera,
                                                .group_size = cameras.group_size,
                                                .moments = cameras.has_earlier ? 2u : 1u,
                                                .is_for_motion = is_for_motion,
                                                .has_own_lighting = cameras.has_own_lighting};
                  });
    return table;
}

}  // namespace oriel
