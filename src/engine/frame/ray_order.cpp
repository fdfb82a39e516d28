#include "engine/frame/ray_order.h"

#include "base/error.h"
#include "base/parallel.h"
#include "engine/internals.h"
#include "render/core/split_position.h"

namespace oriel::inline v1 {
namespace {

constexpr std::size_t most_rays = std::size_t{1} << 27;
constexpr double farthest_origin = 1e15;

CastRay checked_ray(const Ray& ray, std::size_t index) {
    const dvec3 origin = to_vector(ray.origin);
    const dvec3 direction = to_vector(ray.direction);
    const double longest = std::max({std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)});
    if (!glm::all(glm::lessThanEqual(glm::abs(origin), dvec3(farthest_origin)))) {
        fail("ray {}: the origin must be finite, and within {:g} m of the world's", index, farthest_origin);
    }
    if (!glm::all(glm::lessThan(glm::abs(direction), dvec3(infinity))) || longest == 0) {
        fail("ray {}: the direction must be finite, and not zero", index);
    }
    if (!(ray.length >= 0)) fail("ray {}: the length is {}, but must be 0 or more", index, ray.length);
    const SplitPosition split(origin);
    return {.origin_high = split.high,
            .reach = float(std::min(ray.length, double(unlimited_distance))),
            .origin_low = split.low,
            .direction = glm::normalize(direction / longest)};
}

}  // namespace

FrameOrder ray_order(std::span<const Ray> rays) {
    if (rays.empty() || rays.size() > most_rays) fail("a call casts 1 to {} rays, not {}", most_rays, rays.size());
    FrameOrder order{.outputs = {Output::depth, Output::normal, Output::ids},
                     .still = true,
                     .checked = true,
                     .batch = BatchRequest{}};
    // Clearing that memory on one core would take longer than all the rest.
    order.ray_memory = std::make_shared_for_overwrite<CastRay[]>(rays.size());
    order.rays = {order.ray_memory.get(), rays.size()};
    parallel_for_small(rays.size(), [&](std::size_t index) {
        order.ray_memory[std::ptrdiff_t(index)] = checked_ray(rays[index], index);
    });
    return order;
}

// About a thousand pixels a radian, which terrain gives to every direction.
View view_for_rays(const Scene& scene, const Vec3& viewpoint) {
    return {scene, Camera{.position = viewpoint, .vertical_fov_radians = 1}, {1080, 1080}};
}

}  // namespace oriel::inline v1
