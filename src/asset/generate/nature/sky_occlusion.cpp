#include "asset/generate/nature/sky_occlusion.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "asset/cook/lod/islands.h"
#include "asset/cook/opacity.h"

namespace oriel::nature {
namespace {

constexpr std::size_t ray_count = 32;

/// Evenly over the sphere, along Fibonacci's spiral.
std::array<vec3, ray_count> spread_rays() {
    std::array<vec3, ray_count> rays{};
    for (std::size_t i = 0; i < ray_count; ++i) {
        const float y = 1 - (2 * float(i) + 1) / ray_count;
        rays[i] = on_ground(heading(float(i) * golden_angle)) * std::sqrt(1 - y * y) + up * y;
    }
    return rays;
}

}  // namespace

SkyOcclusion::SkyOcclusion(const Submesh& submesh) : depths_(std::size_t{cells} * cells * cells) {
    Box box;
    for (const Vertex& vertex : submesh.vertices) box.add(vertex.position);
    const vec3 size(box.max - box.min);
    cell_size_ = std::max({size.x, size.y, size.z}) / (cells - 4);
    corner_ = vec3(box.center()) - cell_size_ * cells / 2;
    // Seen from anywhere, a surface shows half its area on average.
    const float depth_per_area = measure_opacity(submesh.mesh(), *submesh.material) / (2 * cell_size_ * cell_size_);
    for (std::size_t i = 0; i < submesh.indices.size(); i += 3) {
        const auto at = [&](std::size_t corner) { return submesh.vertices[submesh.indices[i + corner]].position; };
        const float depth = float(triangle_area(at(0), at(1), at(2))) * depth_per_area;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            depths_[*cell_at((at(0) + at(1) + at(2) + at(corner) * 3.0f) / 6.0f)] += depth / 3;
        }
    }
}

std::optional<std::size_t> SkyOcclusion::cell_at(vec3 point) const {
    const vec3 place = (point - corner_) / cell_size_;
    if (std::min({place.x, place.y, place.z}) < 0 || std::max({place.x, place.y, place.z}) >= cells) return {};
    return std::size_t((int(place.z) * cells + int(place.y)) * cells + int(place.x));
}

SkyOcclusion::BentCone SkyOcclusion::bent_cone_at(vec3 point, vec3 side) const {
    static const std::array<vec3, ray_count> rays = spread_rays();
    constexpr float dark = 4;
    const float even = 1 - glm::length(side);
    BentCone cone{0, vec3(0)};
    float total = 0;
    for (const vec3& ray : rays) {
        const float weight = even + glm::dot(ray, side);
        if (weight <= 0) continue;
        float depth = 0;
        for (int step = 1; depth < dark; ++step) {
            const std::optional<std::size_t> cell = cell_at(point + ray * (cell_size_ * float(step)));
            if (!cell) break;
            depth += depths_[*cell];
        }
        const float passed = std::exp(-depth);
        cone.visibility += weight * passed;
        cone.direction += ray * passed;
        total += weight;
    }
    return {cone.visibility / total, cone.direction * (4.0f / ray_count)};
}

}  // namespace oriel::nature
