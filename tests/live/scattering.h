// Scatters of boxes, and their instances, through the public API.
#pragma once

#include <gmock/gmock.h>
#include <oriel/oriel.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace oriel::test {

using Instances = std::vector<ScatteredInstance>;

constexpr Bounds everywhere{{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};

/// By default, 10,000 candidates a metre apart.
inline std::string rules(const std::string& modifiers, const std::string& keys = R"("size": [100, 100])",
                         const std::string& genera = R"({"shape": {}})") {
    return "{" + keys + R"(, "genera": [)" + genera + R"(], "modifiers": [)" + modifiers + "]}";
}

inline auto values_of(const ScatteredInstance& instance) {
    const auto& [at, turn, scale] = instance.transform;
    const Color& tint = instance.tint;
    return std::tuple(at.x, at.z, at.y, turn.x, turn.y, turn.z, turn.w, scale.x, instance.genus, tint.r, tint.g, tint.b,
                      instance.data);
}

inline Instances sorted(Instances instances) {
    std::ranges::sort(instances, {}, values_of);
    return instances;
}

inline bool same(const Instances& a, const Instances& b) {
    return std::ranges::equal(sorted(a), sorted(b), {}, values_of, values_of);
}

inline const Vec3& place(const ScatteredInstance& instance) {
    return instance.transform.position;
}

/// Where its +Y points.
inline Vec3 up_of(const ScatteredInstance& instance) {
    const auto [x, y, z, w] = instance.transform.rotation;
    return {2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)};
}

inline double degrees(double radians) {
    return radians * 180 / std::numbers::pi;
}

template <class Test>
double count(const Instances& instances, const Test& test) {
    return double(std::ranges::count_if(instances, test));
}

class Scattering : public testing::Test {
protected:
    Instances scatter(const std::string& json, const Vec3& position = {}, const std::filesystem::path& folder = {}) {
        Entity entity = scene.create().set_position(position);
        Instances instances = sorted(Scatter::create(entity, json, folder).instances(everywhere));
        entity.destroy();
        return instances;
    }

    /// 128 m square, with a sample on every metre.
    template <class Height>
    Terrain add_terrain(const Height& height) {
        Terrain terrain = Terrain::create(
            scene.create(), R"({"size": [128, 128], "flat_resolution": [129, 129], "paint_resolution": 257,
            "layers": [{"name": "soil", "color": [0.2, 0.4, 0.1]}, {"name": "path", "coverage": 0}], "masks": [{"name": "woods", "value": 0}]})");
        std::vector<float> heights;
        for (int z = -64; z <= 64; ++z) {
            for (int x = -64; x <= 64; ++x) heights.push_back(float(height(double(x), double(z))));
        }
        terrain.set_heights(heights);
        return terrain;
    }

    /// A slab from -10 to 10 m along X and Z, and from 5 to 6 m up, over level ground.
    Entity add_overhang() {
        add_terrain([](double, double) { return 0; });
        const Entity cliff = scene.create("cliff");
        const Material red = Material::create({.base_color = {0.5f, 0.25f, 0}});
        scene.create().set_mesh(Mesh::box({20, 1, 20}), red).set_position({0, 5.5, 0}).set_parent(cliff);
        return cliff;
    }

    Scene scene;
};

}  // namespace oriel::test
