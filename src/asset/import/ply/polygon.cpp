// Ear clipping: a convex corner whose triangle holds no other corner can be cut off (Meisters 1975).
#include "asset/import/ply/polygon.h"

#include <algorithm>
#include <numeric>

namespace oriel::ply {
namespace {

/// The search takes cubic time at worst, so a larger polygon is split as a fan.
constexpr std::size_t most_searched_corners = 256;

bool is_ear(std::span<const vec3> corners, std::span<const uint> ring, std::size_t tip, const dvec3& normal) {
    const auto turn = [&](const dvec3& from, const dvec3& via, const dvec3& to) {
        return glm::dot(glm::cross(via - from, to - via), normal);
    };
    const vec3 a = corners[ring[tip - 1]], b = corners[ring[tip]], c = corners[ring[(tip + 1) % ring.size()]];
    return turn(a, b, c) > 0 && std::ranges::none_of(ring, [&](uint corner) {
               const vec3 point = corners[corner];
               return point != a && point != b && point != c && turn(a, b, point) >= 0 && turn(b, c, point) >= 0 &&
                      turn(c, a, point) >= 0;
           });
}

}  // namespace

std::vector<uint> triangulate(std::span<const vec3> corners) {
    std::vector<uint> ring(corners.size()), triangles;
    std::iota(ring.begin(), ring.end(), 0u);
    dvec3 normal(0);
    for (std::size_t i = 2; i < corners.size(); ++i) {
        normal += glm::cross(dvec3(corners[i - 1] - corners[0]), dvec3(corners[i] - corners[0]));
    }
    for (std::size_t tip = 1; ring.size() > 3 && ring.size() <= most_searched_corners && tip < ring.size(); ++tip) {
        if (!is_ear(corners, ring, tip, normal)) continue;
        triangles.insert(triangles.end(), {ring[tip - 1], ring[tip], ring[(tip + 1) % ring.size()]});
        ring.erase(ring.begin() + std::ptrdiff_t(tip));
        tip = 0;
    }
    for (std::size_t i = 2; i < ring.size(); ++i) triangles.insert(triangles.end(), {ring[0], ring[i - 1], ring[i]});
    return triangles;
}

}  // namespace oriel::ply
