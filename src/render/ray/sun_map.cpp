#include "render/ray/sun_map.h"

#include "render/core/split_position.h"
#include "shaders/trace_sun_map.h"

namespace oriel {
namespace {

SunMap sun_map_over(const Box& bounds, const PunctualLight& sun, uint side) {
    const vec3 to_sun = sun.backward;
    const vec3 right = glm::normalize(glm::cross(to_sun, std::abs(to_sun.y) < 0.9f ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    const mat3 axes(right, glm::cross(to_sun, right), to_sun);
    dvec3 reaches;
    for (int axis = 0; axis < 3; ++axis) reaches[axis] = glm::dot(glm::abs(dvec3(axes[axis])), bounds.half_size());
    // A float must hold a height to a small part of a texel.
    const double half_side = std::max({reaches.x, reaches.y, reaches.z / 4});
    const SplitPosition center(bounds.center());
    return {center.high, float(side / (2 * half_side)),     center.low, side,
            axes,        float(reaches.z + half_side / 64), sun.radius};
}

}  // namespace

ShadowShortcuts trace_sun_maps(gpu::FramePool& pool, gpu::Schedule schedule, GpuScene& scene, RayScene& rays,
                               ViewProxy view, const Box& bounds, std::span<const PunctualLight> suns, uint side) {
    const std::uint64_t map_bytes = sizeof(SunMap) + sizeof(float) * side * side;
    ShadowShortcuts set{std::make_shared<gpu::BufferResource>(pool.device(), map_bytes * suns.size())};
    gpu::Graph graph(pool, schedule);
    const SceneHandles handles = scene.prepare(graph);
    const gpu::Buffer maps = graph.import(set.maps);

    view.eye = bounds.center();
    const ViewSet views =
        upload_views(graph, {&view, 1}, {&view, 1}, {}, [&](WorldId world) { return scene.clocks().now(world); });
    const RayTables tables = rays.declare(graph, handles, views, {&view, 1});
    const gpu::Kernel kernel(handles.with_graphs(shaders::trace_sun_map, GraphCode::masks),
                             shaders::TraceSunMapConstants{.ray_features = tables.features() | rays_skip_shadowless,
                                                           .scene_features = handles.features()});
    for (const PunctualLight& sun : suns) {
        const gpu::Buffer map = maps.slice(map_bytes * set.count++, map_bytes);
        set.is_soft |= sun.radius > 0;
        graph.copy("rays.sun_map", graph.upload("rays.sun_map", std::vector{sun_map_over(bounds, sun, side)}),
                   map.slice(0, sizeof(SunMap)));
        graph.compute("rays.sun_map", kernel, gpu::Threads{{side, side, 1}},
                      [=](gpu::Pass& pass) { return TraceSunMapParameters{tables.read(pass), pass.modify(map)}; });
    }
    graph.submit();
    scene.sent();
    return set;
}

}  // namespace oriel
