#include "bench/scenes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bench/effects.h"
#include "bench/live.h"
#include "bench/tracing.h"
#include "bench/worlds.h"

namespace oriel::bench {
namespace {

namespace fs = std::filesystem;
using std::numbers::pi;

constexpr double field_of_view = pi / 3;

/// A scene of one entity under a sun and a midday sky.
Scene outdoors(std::string_view entity, const fs::path& data) {
    return Scene::parse(fmt::format(R"({{"environment": {{"file": "env/noon_grass_512.hdr"}}, "entities": [{},
        {{"position": [1, 2, 1.5], "look_at": [0, 0, 0], "light": {{"type": "directional", "intensity": 2}}}}]}})",
                                    entity),
                        data);
}

/// `side` x `side` spheres of `quads` x `quads` quads, each stretched over its cell of an orthographic view.
Case spheres(int quads, int side) {
    const auto load = [=](const fs::path&, Size size) {
        const double width = double(size.width) / size.height;
        const double cell_width = width / side;
        const double cell_height = 1.0 / side;
        const std::string json = fmt::format(
            R"({{"settings": {{"lod": {{"error_pixels": 0}}, "culling": {{"occlusion": false}}}}, "entities": [{{
                "position": [{0}, {1}, 0], "shape": {{"type": "sphere", "segments": {2}, "size": [{3}, {4}, {4}]}},
                "copies": {{"grid": {{"count": [{5}, {5}, 1], "spacing": [{3}, {4}, 0]}}}}}}]}})",
            (cell_width - width) / 2, (cell_height - 1) / 2, quads, cell_width, cell_height, side);
        // The view stays on the grid, and drifts by less than a pixel so that no two frames are the same.
        const auto camera = [size](double progress) {
            const double drift = progress / 2 / size.height;
            return Camera{.position = {drift, drift, 2}, .projection = Projection::orthographic, .height = 1};
        };
        return Flight{Scene::parse(json, {}, {.levels_of_detail = false}), size, camera};
    };
    return {fmt::format("spheres-{}x{}", quads, side), "spheres", false, load};
}

/// A model, seen from an eye that goes once around a level circle.
Case interior(const std::string& name, const std::string& model, Vec3 eye, Vec3 target) {
    const double radius = std::hypot(eye.x - target.x, eye.y - target.y, eye.z - target.z) / 20;
    const auto camera = [=](double progress) {
        const double angle = 2 * pi * progress;
        const Vec3 moved{eye.x + radius * std::sin(angle), eye.y, eye.z + radius * (std::cos(angle) - 1)};
        return Camera{.vertical_fov_radians = field_of_view}.look_at(moved, target);
    };
    const auto load = [=](const fs::path& data, Size size) {
        return Flight{outdoors(fmt::format(R"({{"model": "{}"}})", model), data), size, camera};
    };
    return {name, name, true, load};
}

/// An interior through eight lit and shadowed panes, each of which fills the view.
Case layers(const Case& interior) {
    const auto load = [=](const fs::path& data, Size size) {
        Flight flight = interior.load(data, size);
        const Camera camera = flight.camera(0);
        Entity stack = flight.scene.create().set_position(camera.position).set_rotation(camera.rotation);
        for (int index = 0; index < 8; ++index) {
            const float share = float(index) / 7;
            const Material tinted =
                Material::create({.base_color = {share, 0.6f, 1 - share, 0.08f}, .blending = Blending::alpha});
            flight.scene.create()
                .set_mesh(Mesh::box({30, 30, 0.01}), tinted)
                .set_position({0, 0, -2.5 - 0.1 * index})
                .set_parent(stack);
        }
        return flight;
    };
    return {"layers", "layers", true, load};
}

/// 1,024 small views inside the room, with colour, depth and ids.
Case batch(const Case& room) {
    const auto load = [=](const fs::path& data, Size) {
        constexpr Size size{128, 128};
        Flight flight = room.load(data, size);
        Settings plain = flight.scene.settings().set("antialiasing.samples", 1).set("antialiasing.mode", "none");
        plain.set("lighting.mode", "direct");
        for (const char* effect : {"shadows.enabled", "gtao.enabled", "ssr.enabled"}) plain.set(effect, false);
        flight.scene.set_settings(plain);
        flight.batch = [scene = flight.scene, size](double progress) {
            std::vector<View> views;
            for (int index = 0; index < 1024; ++index) {
                const auto share = [&](double step) { return std::fmod(index * step, 1); };
                // The room has no wall towards +Z, and a view of the sky alone would cost little.
                const double bearing = pi * (0.6 + 0.8 * share(0.8566749)) + 0.3 * std::sin(2 * pi * progress);
                const Vec3 eye{12 * share(0.7338919) - 6, 4 + 6 * share(0.6287067), 18 * share(0.5385973) - 5};
                const Vec3 ahead{eye.x + std::sin(bearing), eye.y - 0.25, eye.z + std::cos(bearing)};
                views.push_back({scene, Camera{.vertical_fov_radians = field_of_view}.look_at(eye, ahead), size});
            }
            return views;
        };
        return flight;
    };
    return {"batch", "batch", true, load};
}

/// `side` x `side` sculptures, flown over from one corner toward the other.
Case statues(const std::string& name, int side) {
    const auto camera = [](double progress) {
        constexpr double height = 10;
        constexpr double distance = 100;  // in all: a metre a frame at the default number of frames
        constexpr double pitch = pi / 18;
        const double along = progress * distance / std::numbers::sqrt2;
        const Vec3 ahead{along + 1, height - std::numbers::sqrt2 * std::tan(pitch), along + 1};
        return Camera{.vertical_fov_radians = field_of_view}.look_at({along, height, along}, ahead);
    };
    const auto load = [=](const fs::path& data, Size size) {
        const std::string entity = fmt::format(R"({{"model": "scenes/three-graces-draco.glb", "copies": {{"grid":
            {{"count": [{0}, 1, {0}], "spacing": [6, 0, 6], "random_turn": 360}}}}}})",
                                               side);
        return Flight{outdoors(entity, data), size, camera};
    };
    return {name, "statues", true, load};
}

std::vector<Case> all_cases() {
    std::vector<Case> all = {spheres(64, 4),
                             spheres(512, 2),
                             spheres(512, 4),
                             spheres(512, 16),
                             interior("room", "scenes/room.glb", {6, 8, 13}, {-3, 5, -5}),
                             interior("apartment", "scenes/apartment-meshopt.glb", {6.5, 7, -1}, {6.5, 0, -5}),
                             statues("statues-1000", 1000),
                             statues("statues-316", 316)};
    all.push_back(layers(*std::ranges::find(all, "apartment", &Case::name)));
    all.push_back(batch(*std::ranges::find(all, "room", &Case::name)));
    std::ranges::move(live_cases(), std::back_inserter(all));
    std::ranges::move(world_cases(), std::back_inserter(all));
    std::ranges::move(effect_cases(), std::back_inserter(all));
    std::ranges::move(tracing_cases(all), std::back_inserter(all));
    return all;
}

}  // namespace

std::vector<std::string> names() {
    std::vector<std::string> result;
    for (const Case& each : all_cases()) {
        for (const std::string& name : {each.benchmark, each.name}) {
            if (std::ranges::count(result, name) == 0) result.push_back(name);
        }
    }
    return result;
}

std::vector<Case> cases(const std::vector<std::string>& names) {
    std::vector<Case> result = all_cases();
    std::erase_if(result, [&](const Case& each) {
        return names.empty() ? each.only_by_name
                             : std::ranges::count(names, each.name) + std::ranges::count(names, each.benchmark) == 0;
    });
    return result;
}

}  // namespace oriel::bench
