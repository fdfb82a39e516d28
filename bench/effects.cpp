#include "bench/effects.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "sea_scene.h"
#include "valley_scene.h"

namespace oriel::bench {
namespace {

namespace fs = std::filesystem;

/// Moves the scene's clock on at 60 frames a second.
auto running_clock(const Scene& scene) {
    constexpr double frame_seconds = 1.0 / 60;
    return [world = scene](Engine&, std::uint32_t frame) mutable { world.set_time(frame * frame_seconds); };
}

/// The clock runs, and the scene's own camera goes once around a level circle.
Flight drifting(const Scene& scene, Size size, double radius) {
    const auto camera = [radius, start = scene.default_camera(size)](double progress) {
        const double angle = 2 * std::numbers::pi * progress;
        Camera moved = start;
        moved.vertical_fov_radians = std::numbers::pi / 3;
        moved.position.x += radius * std::sin(angle);
        moved.position.z += radius * (std::cos(angle) - 1);
        return moved;
    };
    return {scene, size, camera, running_clock(scene)};
}

/// The camera `tour` follows the clock around a loop of one minute, so 3,600 frames cover it once after any warm-up.
Flight load_valley_tour(const fs::path&, Size size) {
    const Scene scene = Scene::parse(valley_scene);
    return {scene, size, [scene](double) { return scene.camera("tour"); }, running_clock(scene)};
}

Case example(const std::string& name, std::string_view json) {
    return {name, name, false, [=](const fs::path&, Size size) { return drifting(Scene::parse(json), size, 1); }};
}

/// Lit, alpha-blended particles in a box that fills the view, over a floor and under a sun.
Case particles(const std::string& name, std::string_view keys) {
    const auto load = [=](const fs::path&, Size size) {
        const std::string json = fmt::format(R"({{"environment": {{"gradient": {{}}}}, "entities": [
            {{"position": [0, 4, 16], "look_at": [0, 4, 0], "camera": {{}}}},
            {{"position": [1, 2, 1.5], "look_at": [0, 0, 0], "light": {{"type": "directional", "intensity": 3}}}},
            {{"position": [0, -4, 0], "shape": {{"type": "plane", "size": [100, 1, 100]}}}},
            {{"position": [0, 4, 0], "particles": {{"shape": "box", "extent": [22, 12, 8], "lifetime": [4, 4],
                "speed": [0, 0.3], "spread": 180, "turbulence": 0.3, "turbulence_size": 6, "lit": true, {}}}}}]}})",
                                             keys);
        return drifting(Scene::parse(json), size, 0.5);
    };
    return {name, "particles", false, load};
}

/// A million lit specks that rain on terrain and on spheres, where they bounce, slide and come to rest.
constexpr char colliding_particles[] = R"({"environment": {"gradient": {}}, "entities": [
    {"position": [0, 7, 16], "look_at": [0, 2, 0], "camera": {}},
    {"position": [1, 2, 1.5], "look_at": [0, 0, 0], "light": {"type": "directional", "intensity": 3}},
    {"position": [0, -3, 0], "terrain": {"size": [100, 100], "height_range": [0, 4], "noise": {"resolution": 257, "feature_size": 30}}},
    {"position": [-9, 2, -4], "shape": {"type": "sphere", "size": [1.5, 1.5, 1.5]},
     "copies": {"grid": {"count": [7, 1, 4], "spacing": [3, 1, 3]}}},
    {"position": [0, 9, 0], "particles": {"shape": "box", "extent": [22, 2, 12], "rate": 250000, "lifetime": [4, 4],
     "speed": [0, 1], "spread": 180, "gravity": [0, -9.8, 0], "size": [0.01, 0.03], "color": [1, 0.8, 0.6, 0.8],
     "lit": true, "collision": {"restitution": 0.5}}}]})";

/// Each frame paints ten strokes on a sphere, whose texture has 2048x2048 texels.
Flight load_painting(const fs::path&, Size size) {
    const Scene scene = Scene::parse(R"({"entities": [{"position": [0, 0, 2.5], "camera": {}},
        {"name": "globe", "shape": {"type": "sphere", "size": [2, 2, 2], "segments": 256}}]})");
    Flight flight = drifting(scene, size, 0.1);
    flight.advance = [globe = scene.find("globe")](Engine&, std::uint32_t frame) {
        for (std::uint32_t index = frame * 10; index < (frame + 1) * 10; ++index) {
            const double around = index * 0.03;
            const double up = std::sin(index * 0.011);
            paint(globe, {.position = {std::sin(around) * std::cos(up), std::sin(up), std::cos(around) * std::cos(up)},
                          .radius = 0.05,
                          .color = {0.8f, float(index % 200) / 200, 0.05f},
                          .resolution = 2048});
        }
    };
    return flight;
}

/// A field of boxes that fills the view. Each has a label and ten lines, and every tenth is selected with its label.
Flight load_overlays(const fs::path&, Size size) {
    Scene scene = Scene::parse(R"({"entities": [{"position": [0, 39, 12], "look_at": [0, 0, 2], "camera": {}},
        {"shape": {"type": "plane", "size": [400, 1, 400]}, "material": {"base_color": [0.1, 0.1, 0.1]}}]})");
    Flight flight = drifting(scene, size, 1);
    const Mesh box = Mesh::box({0.6, 0.6, 0.6});
    for (int index = 0; index < 1000; ++index) {
        const int row = index / 40;
        const Vec3 at{(index % 40 - 19.5) * 1.8, 0.3, (row - 12) * 1.6};
        const Entity entity = scene.create().set_mesh(box).set_position(at);
        scene.create()
            .set_parent(entity)
            .set_position({0, 0.9, 0})
            .set("text.text", fmt::format("crate {:04}", index))
            .set("text.size", 0.3);
        if (index % 10 == 3) flight.selection.push_back(entity);
        for (int line = 0; line < 10; ++line) {
            const double angle = 2 * std::numbers::pi * line / 10;
            flight.debug.line(at, {at.x + 1.5 * std::cos(angle), 0.5, at.z + 1.5 * std::sin(angle)},
                              {.color = {0.1f, 1, 0.3f}});
        }
    }
    return flight;
}

}  // namespace

std::vector<Case> effect_cases() {
    return {
        particles("particles-small", R"("rate": 250000, "size": [0.01, 0.03], "color": [1, 0.8, 0.6, 0.8])"),
        particles("particles-smoke", R"("rate": 500, "size": [1, 4], "color": [0.6, 0.6, 0.6, 0.2], "raggedness": 1)"),
        {"particles-colliding", "particles", false,
         [](const fs::path&, Size size) { return drifting(Scene::parse(colliding_particles), size, 0.5); }},
        {"painting", "painting", false, load_painting},
        example("sea", sea_scene),
        {"valley", "valley", false, load_valley_tour},
        example("valley-lake", valley_scene),
        {"overlays", "overlays", false, load_overlays}};
}

}  // namespace oriel::bench
