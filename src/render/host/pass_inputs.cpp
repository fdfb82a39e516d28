#include "render/host/pass_inputs.h"

#include <algorithm>

#include "render/host/host_data.h"
#include "shaders/choose_objects.h"
#include "shaders/unpack_surfaces.h"

namespace oriel {

gpu::Buffer unpack_surfaces(gpu::Graph& graph, const ViewSet& views, const Visibility& visible,
                            const GBuffer& surface) {
    const gpu::Buffer target = graph.create_buffer("custom surfaces", views.atlas_pixels() * sizeof(UserSurface));
    graph.compute("custom.surfaces", shaders::unpack_surfaces, views.pixels(),
                  [=, table = views.table](gpu::Pass& pass) {
                      return UnpackSurfacesParameters{pass.read(table), pass.read(visible.pixels), pass.write(target),
                                                      surface.sample(pass)};
                  });
    return target;
}

SceneHandles keep_only(gpu::Graph& graph, const SceneHandles& scene, std::span<const uvec3> objects) {
    const auto instance_count = uint(scene.instances.size / sizeof(Instance));
    const uint scatter_count = scene.scatter ? scene.scatter_cell_count : 0;
    const uint threads = std::max({instance_count, scatter_count, 1u});
    std::vector<uvec3> runs = {uvec3(0)};
    runs.insert(runs.end(), objects.begin(), objects.end());

    SceneHandles kept = scene;
    if (scene.instances) kept.instances = graph.create_buffer("chosen instances", scene.instances.size);
    if (scene.scatter) kept.scatter = graph.create_buffer("chosen scatter", scene.scatter.size);
    graph.compute("chosen.instances", shaders::choose_objects,
                  gpu::Threads{{std::min(threads, choosing_row_threads), divide_up(threads, choosing_row_threads), 1}},
                  [=, table = graph.upload("chosen.objects", runs), run_count = uint(runs.size())](gpu::Pass& pass) {
                      return ChooseObjectsParameters{.scene = scene.read(pass),
                                                     .runs = pass.read(table),
                                                     .instances = pass.write(kept.instances),
                                                     .scatter = pass.write(kept.scatter),
                                                     .run_count = run_count,
                                                     .instance_count = instance_count,
                                                     .cell_count = scene.cell_count,
                                                     .scatter_cell_count = scatter_count};
                  });
    return kept;
}

}  // namespace oriel
