#include "bench/live.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <random>

namespace oriel::bench {
namespace {

namespace fs = std::filesystem;
using std::numbers::pi;

constexpr double frame_seconds = 1.0 / 60;

/// Where the `index`th of `count` things stands, in rows twice as wide as they are many, around the origin.
Vec3 in_rows(std::size_t index, std::size_t count, double spacing) {
    const auto columns = std::size_t(std::ceil(std::sqrt(2.0 * double(count))));
    const std::size_t row = index / columns;
    return {(double(index % columns) - double(columns) / 2) * spacing, 0,
            (double(row) - double(columns) / 4) * spacing};
}

/// Sways above such rows, with all of them in a picture of 16:9.
Flight over_rows(const Scene& scene, Size size, std::size_t count, double spacing) {
    const double width = std::sqrt(2.0 * double(count)) * spacing;
    const auto camera = [width](double progress) {
        const Vec3 eye{0.02 * width * std::sin(2 * pi * progress), 0.48 * width, 0.5 * width};
        return Camera{.vertical_fov_radians = pi / 3}.look_at(eye, {0, 0, 0.06 * width});
    };
    return {scene, size, camera};
}

/// `count` boxes, of which a random `moving` hop up and down, with a call for each, in the order of their making.
Flight boxes(Size size, std::size_t count, std::size_t moving) {
    struct Mover {
        Entity entity;
        float x;
        float z;
        std::uint32_t phase;
    };
    Scene scene;
    const Mesh box = Mesh::box({0.7, 0.7, 0.7});
    const Material orange = Material::create({.base_color = {0.9f, 0.3f, 0.05f}});
    const auto movers = std::make_shared<std::vector<Mover>>();
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): every run has the same scene.
    for (std::size_t index = 0; index < count; ++index) {
        const Vec3 home = in_rows(index, count, 1);
        const bool moves = random() % (count - index) < moving - movers->size();
        Entity entity = scene.create().set_position(home).set_mesh(box, moves ? std::optional(orange) : std::nullopt);
        if (moves) movers->push_back({entity, float(home.x), float(home.z), std::uint32_t(index)});
    }
    Flight flight = over_rows(scene, size, count, 1);
    flight.advance = [movers](Engine&, std::uint32_t frame) {
        for (auto& [entity, x, z, phase] : *movers) {
            const double height = std::abs(double((frame + phase) % 64) / 16 - 2);
            entity.set_position({x, height, z});
        }
    };
    return flight;
}

Case movers(const std::string& name, std::size_t count, std::size_t moving) {
    return {name, "movers", false, [=](const fs::path&, Size size) { return boxes(size, count, moving); }};
}

Flight crowd(const fs::path& data, Size size) {
    constexpr std::size_t count = 10'000;
    constexpr double spacing = 1.7;
    Scene scene;
    const Model fox = Model::load(data / "models/Fox.glb");
    const std::vector<Clip> clips = fox.clips();
    if (clips.empty()) throw Error("models/Fox.glb has no clips");
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): every run has the same scene.
    std::uniform_real_distribution<double> share;
    for (std::size_t index = 0; index < count; ++index) {
        const Clip& clip = clips[index % clips.size()];
        const double half_turn = pi * share(random);
        scene.create()
            .set_transform(
                {in_rows(index, count, spacing), {0, std::sin(half_turn), 0, std::cos(half_turn)}, {0.01, 0.01, 0.01}})
            .set_model(fox)
            .set_animation({{.clip = clip.name, .offset = clip.duration * share(random)}});
    }
    Flight flight = over_rows(scene, size, count, spacing);
    flight.advance = [scene](Engine&, std::uint32_t frame) mutable { scene.set_time(frame * frame_seconds); };
    return flight;
}

/// The apartment, with point lights that each go round a small circle inside it.
Flight lights(const fs::path& data, Size size) {
    constexpr std::size_t count = 4096;
    constexpr std::size_t with_shadows = 32;
    constexpr double orbit = 0.3;
    struct Lamp {
        Entity entity;
        Vec3 home;
        double phase;
    };
    Flight flight = cases({"apartment"}).front().load(data, size);
    const std::optional<Bounds> bounds = flight.scene.bounds();
    if (!bounds) throw Error("the apartment has no geometry");
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): every run has the same scene.
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    const auto lamps = std::make_shared<std::vector<Lamp>>();
    for (std::size_t index = 0; index < count; ++index) {
        const Vec3 home{between(bounds->min.x + orbit, bounds->max.x - orbit), between(bounds->min.y, bounds->max.y),
                        between(bounds->min.z + orbit, bounds->max.z - orbit)};
        const Color color{float(between(0, 1)), float(between(0, 1)), float(between(0, 1))};
        const Light light{.color = color, .intensity = 0.02f, .range = 1, .casts_shadows = index < with_shadows};
        lamps->push_back({flight.scene.create().set_position(home).set_light(light), home, between(0, 2 * pi)});
    }
    flight.advance = [lamps](Engine&, std::uint32_t frame) {
        for (auto& [entity, home, phase] : *lamps) {
            const double angle = phase + frame * frame_seconds * pi;
            entity.set_position({home.x + orbit * std::cos(angle), home.y, home.z + orbit * std::sin(angle)});
        }
    };
    return flight;
}

/// A thousand moving boxes, and as much more work for the game thread as for the render thread.
Case equal_loads(const std::string& name, bool threads) {
    const auto load = [](const fs::path&, Size size) {
        const auto work = [] {
            const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(2);
            while (std::chrono::steady_clock::now() < end) continue;
        };
        Flight flight = boxes(size, 1000, 1000);
        flight.advance = [work, move = flight.advance](Engine& engine, std::uint32_t frame) {
            move(engine, frame);
            work();
            engine.enqueue(work);
        };
        return flight;
    };
    return {name, "threads", false, load, threads};
}

}  // namespace

std::vector<Case> live_cases() {
    return {movers("movers-small", 1000, 0),        movers("movers-0", 1'000'000, 0),
            movers("movers-1000", 1'000'000, 1000), movers("movers-100000", 1'000'000, 100'000),
            {"crowd", "crowd", true, crowd},        {"lights", "lights", true, lights},
            equal_loads("threads-off", false),      equal_loads("threads-on", true)};
}

}  // namespace oriel::bench
