#include "render/cached/traced_reflections.h"

#include "shaders/shade_reflections.h"
#include "shaders/trace_reflections.h"

namespace oriel {

Queue TracedReflections::open(const char* name) {
    constexpr uint usual_rays = 1 << 17;
    return queues_.add(name, {sizeof(ReflectionRay), usual_rays, threads_per_group(graph_.device())});
}

void TracedReflections::trace(const Queue& rays, const gpu::Image& first, const gpu::Image& second) {
    const gpu::Buffer hits = graph_.create_buffer("reflected hits", std::uint64_t{rays.capacity} * sizeof(TracedHit));
    graph_.compute("reflections.trace",
                   {rays_.scene.with_graphs(shaders::trace_reflections, GraphCode::masks),
                    shaders::TraceReflectionsConstants{.ray_features = rays_.features(),
                                                       .scene_features = rays_.scene.features()}},
                   rays.dispatch(), [rays, hits, trees = rays_, request = cache_.requests()](gpu::Pass& pass) {
                       CacheParameters all = request(pass);
                       all.rays = trees.read(pass);
                       all.reflections = rays.amend(pass);
                       all.hits = pass.write(hits);
                       return all;
                   });
    cache_.fill();
    shade(rays, hits, first, second);
}

void TracedReflections::shade(const Queue& queue, gpu::Buffer hits, const gpu::Image& first, const gpu::Image& second) {
    const SceneHandles& scene = rays_.scene;
    // Neither the shadow maps nor the light grid reach beyond the picture. Lobes would double the shader's size.
    const Lights lights{.tables = lights_.tables, .media = lights_.media, .cache = lights_.cache};
    const shaders::ShadeReflectionsConstants constants{
        .with_terrain = std::ranges::count(scene.masters, terrain_master, &MasterInUse::master) > 0,
        .ray_features = rays_.shadow_features(),
        .light_features = lights.features(false, false) | (casts_shadows_ ? feature_traced_shadows : 0),
        .scene_features = scene.features()};
    graph_.compute("reflections.shade", {scene.with_graphs(shaders::shade_reflections, GraphCode::all), constants},
                   queue.dispatch(), [=, trees = rays_](gpu::Pass& pass) {
                       return ShadeReflectionsParameters{.rays = trees.read(pass),
                                                         .light = lights.read(pass),
                                                         .reflections = queue.consume(pass),
                                                         .hits = pass.read(hits),
                                                         .sources = {pass.sample(first), pass.sample(second)},
                                                         .targets = {pass.write(first), pass.write(second)},
                                                         .largest_value = largest_value(first)};
                   });
}

}  // namespace oriel
