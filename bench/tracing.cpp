#include "bench/tracing.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace oriel::bench {
namespace {

namespace fs = std::filesystem;

/// `start` plus `times` x `way`.
Vec3 along(const Vec3& start, const Vec3& way, double times) {
    return {start.x + way.x * times, start.y + way.y * times, start.z + way.z * times};
}

Vec3 unit_vector(const Vec3& vector) {
    return along({}, vector, 1 / std::hypot(vector.x, vector.y, vector.z));
}

/// Through the pixels of an upright camera, row by row.
std::vector<Ray> camera_rays(const Camera& camera, Size size) {
    const Vec3 ahead = camera.forward();
    const Vec3 right = unit_vector({-ahead.z, 0, ahead.x});
    const Vec3 up{-right.z * ahead.y, right.z * ahead.x - right.x * ahead.z, right.x * ahead.y};
    const double step = 2 * std::tan(camera.vertical_fov_radians / 2) / size.height;
    std::vector<Ray> rays;
    for (std::uint32_t y = 0; y < size.height; ++y) {
        const Vec3 row = along(ahead, up, (size.height / 2.0 - y - 0.5) * step);
        for (std::uint32_t x = 0; x < size.width; ++x) {
            rays.push_back({camera.position, unit_vector(along(row, right, (x + 0.5 - size.width / 2.0) * step))});
        }
    }
    return rays;
}

/// A cosine-distributed ray from each surface that the given rays meet.
std::vector<Ray> bounces_of(Engine& engine, const Scene& scene, const std::vector<Ray>& rays) {
    const RayHits hits = engine.cast_rays(scene, rays);
    const auto* distances = static_cast<const float*>(hits.distances.data());
    const auto* normals = static_cast<const float*>(hits.normals.data());
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
    std::normal_distribution<double> gaussian;
    std::vector<Ray> bounces;
    for (std::size_t i = 0; i < rays.size(); ++i) {
        if (std::isinf(distances[i])) continue;
        const Vec3 normal{normals[i * 3], normals[i * 3 + 1], normals[i * 3 + 2]};
        const Vec3 on_sphere = unit_vector({gaussian(random), gaussian(random), gaussian(random)});
        bounces.push_back({along(along(rays[i].origin, rays[i].direction, distances[i]), normal, 1e-4),
                           along(normal, on_sphere, 0.9999)});
    }
    return bounces;
}

/// The camera has twice the benchmark's size each way.
Case rays_in(const std::string& name, const std::string& model, Vec3 eye, Vec3 target) {
    const auto load = [=](const fs::path& data, Size size) {
        const Camera camera = Camera{.vertical_fov_radians = std::numbers::pi / 3}.look_at(eye, target);
        Flight flight{Scene::load(data / model), size, [fixed = camera](double) { return fixed; }};
        flight.rays = [=, scene = flight.scene](Engine& engine) {
            return bounces_of(engine, scene, camera_rays(camera, {2 * size.width, 2 * size.height}));
        };
        return flight;
    };
    return {.name = "rays-" + name, .benchmark = "rays", .needs_data = true, .load = load, .only_by_name = true};
}

Case still_of_light(const std::string& name) {
    const auto load = [=](const fs::path& data, Size size) {
        Scene scene = Scene::load(data / "light" / (name + ".json"));
        scene.set_settings(scene.settings().set("antialiasing.samples", 64));
        const auto camera = [start = scene.default_camera(size)](double) { return start; };
        return Flight{.scene = scene, .size = size, .camera = camera, .is_still = true};
    };
    return {.name = "still-" + name, .benchmark = "still", .needs_data = true, .load = load, .only_by_name = true};
}

Case still_of_flight(const std::string& name, const Case& moving) {
    const auto load = [=](const fs::path& data, Size size) {
        const Flight flight = moving.load(data, size);
        return Flight{.scene = flight.scene, .size = size, .camera = flight.camera, .is_still = true};
    };
    return {.name = "still-" + name,
            .benchmark = "still",
            .needs_data = moving.needs_data,
            .load = load,
            .only_by_name = true};
}

}  // namespace

std::vector<Case> tracing_cases(const std::vector<Case>& others) {
    return {rays_in("room", "light/room-matte.glb", {6, 8, 13}, {-3, 5, -5}),
            rays_in("apartment", "scenes/apartment-meshopt.glb", {7.1, 1.6, -6.9}, {11.5, 0.9, -4.3}),
            rays_in("sculpture", "scenes/three-graces-draco.glb", {2, 3, 4}, {0.3, 2.2, 0}),
            still_of_light("window"),
            still_of_light("flat"),
            still_of_flight("valley", *std::ranges::find(others, "valley-lake", &Case::name)),
            still_of_flight("statues", *std::ranges::find(others, "statues-1000", &Case::name))};
}

}  // namespace oriel::bench
