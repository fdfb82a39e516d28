// What the tests of rays share.
#pragma once

#include <gmock/gmock.h>

#include <random>

#include "base/math.h"
#include "support/engine.h"

namespace oriel::test {

struct Hit {
    float distance = 0;
    vec3 normal{0};
    std::uint32_t id = 0;
};

inline Vec3 plain(const dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline dvec3 in_glm(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline std::vector<Hit> hits_of(const RayHits& arrays) {
    std::vector<Hit> hits(arrays.ids.byte_count() / sizeof(std::uint32_t));
    for (std::size_t i = 0; i < hits.size(); ++i) {
        hits[i] = {static_cast<const float*>(arrays.distances.data())[i],
                   static_cast<const vec3*>(arrays.normals.data())[i],
                   static_cast<const std::uint32_t*>(arrays.ids.data())[i]};
    }
    return hits;
}

inline std::vector<Hit> cast(const Scene& scene, const std::vector<Ray>& rays, const RayOptions& options = {}) {
    const RayHits arrays = shared_engine().cast_rays(scene, rays, options);
    expect_no_validation_messages();
    return hits_of(arrays);
}

inline Hit cast_one(const Scene& scene, const Ray& ray) {
    return cast(scene, {ray}).at(0);
}

/// Evenly within a cube around the origin.
inline dvec3 random_point(std::mt19937& random, double reach) {
    std::uniform_real_distribution between(-reach, reach);
    return {between(random), between(random), between(random)};
}

}  // namespace oriel::test
