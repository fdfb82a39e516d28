#include "render/ray/cast_rays.h"

#include <cstring>

#include "base/parallel.h"
#include "shaders/cast_rays.h"
#include "shaders/describe_hits.h"

namespace oriel {

CastHits cast_rays(gpu::Graph& graph, const RayTables& tables, std::span<const CastRay> rays) {
    const auto count = uint(rays.size());
    const auto per_ray = [&](const char* name, std::uint64_t bytes) {
        return graph.create_buffer(name, count * bytes);
    };
    const gpu::Graph::Staged staged = graph.stage(rays.size_bytes());
    parallel_for_small(
        count, [&](std::size_t i) { std::memcpy(&staged.bytes[i * sizeof(CastRay)], &rays[i], sizeof(CastRay)); },
        1 << 16);
    const gpu::Buffer list = per_ray("rays", sizeof(CastRay));
    const gpu::Buffer hits = per_ray("hits", sizeof(TracedHit));
    const CastHits result{per_ray("distances", sizeof(float)), per_ray("normals", sizeof(vec3)),
                          per_ray("ids", sizeof(uint))};
    graph.copy("rays.upload", staged.buffer, list);
    graph.fill("rays.clear", hits, no_instance);  // lavapipe ends very long loops early

    const SceneHandles& scene = tables.scene;
    const uint groups = divide_up(count, graph.device().adapter().subgroup_size * gpu::subgroups_per_group);
    graph.compute(
        "rays.trace",
        {scene.with_graphs(shaders::cast_rays, GraphCode::masks),
         shaders::CastRaysConstants{.ray_features = tables.features() | rays_find_labels,
                                    .scene_features = scene.features()}},
        bvh_groups(groups * bvh_group_size), [=](gpu::Pass& pass) {
            return CastRaysParameters{
                .rays = tables.read(pass), .cast_rays = pass.read(list), .hits = pass.modify(hits), .count = count};
        });
    graph.compute("rays.describe",
                  {scene.with_graphs(shaders::describe_hits, GraphCode::offsets),
                   shaders::DescribeHitsConstants{.scene_features = scene.features()}},
                  bvh_groups(count), [=](gpu::Pass& pass) {
                      return CastRaysParameters{tables.read(pass),
                                                pass.read(list),
                                                pass.read(hits),
                                                pass.write(result.distances),
                                                pass.write(result.normals),
                                                pass.write(result.ids),
                                                count};
                  });
    return result;
}

}  // namespace oriel
