#include "bench/worlds.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "forest_scene.h"

namespace oriel::bench {
namespace {

namespace fs = std::filesystem;

constexpr double step_seconds = 1.0 / 60;

Terrain ground_of(const Scene& scene) {
    const std::optional<Terrain> terrain = Terrain::of(scene.find("ground"));
    if (!terrain) throw Error("the scene has no terrain called \"ground\"");
    return *terrain;
}

/// Around a circle of 4 km radius at 100 m/s, 15 m above the ground, pitched 10 degrees down.
Flight low_flight(const Scene& scene, Size size) {
    constexpr double radius = 4000;
    constexpr double speed = 100;
    constexpr double height = 15;
    const auto seconds = std::make_shared<double>(0);
    const auto camera = [seconds, terrain = ground_of(scene)](double) {
        const double angle = *seconds * speed / radius;
        Vec3 eye{radius * std::cos(angle), 0, -radius * std::sin(angle)};
        eye.y = terrain.ground_at(eye.x, eye.z).value_or(Ground{}).height + height;
        const Vec3 ahead{eye.x - std::sin(angle), eye.y - std::tan(std::numbers::pi / 18), eye.z - std::cos(angle)};
        return Camera{.vertical_fov_radians = std::numbers::pi / 3}.look_at(eye, ahead);
    };
    const auto advance = [seconds, world = scene](Engine&, std::uint32_t frame) mutable {
        *seconds = frame * step_seconds;
        world.set_time(*seconds);
    };
    return {scene, size, camera, advance};
}

Flight forest(const fs::path& data, Size size) {
    constexpr std::string_view usual_folder = "../../shared/data/";
    std::string json(forest_scene);
    for (std::size_t place = 0; (place = json.find(usual_folder, place)) != std::string::npos;) {
        json.erase(place, usual_folder.size());
    }
    return low_flight(Scene::parse(json, data), size);
}

/// The sun goes once around the sky in twenty minutes, so that no shadow can be kept.
Flight forest_under_moving_sun(const fs::path& data, Size size) {
    Flight flight = forest(data, size);
    flight.advance = [advance = flight.advance, sun = flight.scene.find("sun")](Engine& engine,
                                                                                std::uint32_t frame) mutable {
        advance(engine, frame);
        const double angle = 1 + 2 * std::numbers::pi * frame * step_seconds / 1200;
        sun.set_position({1.8 * std::cos(angle), 2, 1.8 * std::sin(angle)}).look_at({0, 0, 0});
    };
    return flight;
}

Scene mountains(std::uint32_t resolution) {
    return Scene::parse(fmt::format(R"({{"environment": {{"gradient": {{}}}}, "entities": [
        {{"position": [1, 1, 1.5], "look_at": [0, 0, 0], "light": {{"type": "directional", "intensity": 3}}}},
        {{"name": "ground", "terrain": {{"size": [16384, 16384], "height_range": [0, 1500],
            "noise": {{"resolution": {}, "feature_size": 4000, "octaves": 12}}}}}}]}})",
                                    resolution),
                        {});
}

Case terrain(std::uint32_t side) {
    const auto load = [=](const fs::path&, Size size) { return low_flight(mountains(side), size); };
    return {.name = fmt::format("terrain-{}", side), .benchmark = "terrain", .load = load, .only_by_name = side > 4096};
}

/// Also times the making of 8 million candidates on one thread.
Flight generation(const fs::path&, Size size) {
    Scene scene = mountains(2048);
    const Scatter scatter = Scatter::create(scene.create(), R"({"size": [16384, 16384], "density": 8,
        "genera": [{"nature": {"type": "grass"}, "distance": 100}],
        "modifiers": [{"offset": {}}, {"sample": {}}, {"perlin_clip": {}}, {"rotation": {}}, {"scale": {}}]})");
    Flight flight = low_flight(scene, size);
    const ScatterTiming timing = scatter.measure({{0, -1e4, 0}, {1000, 1e4, 1000}});
    flight.figures["candidates_per_second"] = double(timing.candidates) / timing.seconds;
    return flight;
}

}  // namespace

std::vector<Case> world_cases() {
    return {{"forest", "forest", true, forest},
            {"forest-moving-sun", "forest-moving-sun", true, forest_under_moving_sun},
            terrain(2048),
            terrain(16384),
            {"generation", "generation", false, generation}};
}

}  // namespace oriel::bench
