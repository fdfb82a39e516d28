#include "bench/live.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <fstream>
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

/// `count` boxes, of which a random `moving` hop up and down, through one call a frame.
Flight boxes(Size size, std::size_t count, std::size_t moving) {
    struct Movers {
        std::vector<Entity> entities;
        std::vector<Vec3> positions;
        std::vector<std::uint32_t> phases;
    };
    Scene scene;
    const Mesh box = Mesh::box({0.7, 0.7, 0.7});
    const Material orange = Material::create({.base_color = {0.9f, 0.3f, 0.05f}});
    const auto movers = std::make_shared<Movers>();
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): every run has the same scene.
    for (std::size_t index = 0; index < count; ++index) {
        const Vec3 home = in_rows(index, count, 1);
        const bool moves = random() % (count - index) < moving - movers->entities.size();
        Entity entity = scene.create().set_position(home).set_mesh(box, moves ? std::optional(orange) : std::nullopt);
        if (!moves) continue;
        movers->entities.push_back(entity);
        movers->positions.push_back(home);
        movers->phases.push_back(std::uint32_t(index));
    }
    Flight flight = over_rows(scene, size, count, 1);
    flight.advance = [scene, movers](Engine&, std::uint32_t frame) mutable {
        auto& [entities, positions, phases] = *movers;
        for (std::size_t i = 0; i < positions.size(); ++i)
            positions[i].y = std::abs(double((frame + phases[i]) % 64) / 16 - 2);
        scene.set_positions(entities, positions);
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

/// A folder that lasts as long as the flight whose files are in it.
struct ScratchFolder {
    ScratchFolder() {
        std::string name = (fs::temp_directory_path() / "oriel-bench-XXXXXX").string();
        if (mkdtemp(name.data()) == nullptr) throw Error("cannot make a temporary folder");
        path = name;
    }
    ~ScratchFolder() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    fs::path path;
};

/// Writes a scene of 10,000 entities: a thousand placements of a house, whose plants depend on the seed.
void write_district(const fs::path& folder, int seed) {
    std::ofstream(folder / fmt::format("house-{}.json", seed)) << fmt::format(R"({{"entities": [
        {{"position": [0, 2, 0], "shape": {{"size": [6, 4, 5]}}, "material": {{"base_color": [0.7, 0.6, 0.{0}]}}}},
        {{"position": [0, 4.2, 0], "shape": {{"size": [7, 0.4, 6]}}, "material": {{"base_color": [0.4, 0.{0}, 0.1]}}}},
        {{"position": [2, 5, 1], "shape": {{"type": "cylinder", "size": [0.6, 1.4, 0.6]}}}},
        {{"position": [0, 1, 2.5], "shape": {{"size": [1, 2, 0.1]}}, "material": {{"base_color": [0.1, 0.1, 0.{0}]}}}},
        {{"position": [2, 2, 2.5], "shape": {{"size": [1, 1, 0.1]}}, "material": {{"metallic": 1, "roughness": 0.{0}}}}},
        {{"position": [-2, 0, 4], "nature": {{"type": "bush", "seed": {0}}}}},
        {{"position": [3, 0, 4], "nature": {{"type": "rock", "seed": {0}}}}},
        {{"position": [-5, 0, 0], "nature": {{"type": "birch", "seed": {0}}}}},
        {{"position": [0, 2.5, 3], "light": {{"intensity": 5, "range": 4, "casts_shadows": false}}}}]}})",
                                                                              seed);
    std::ofstream district(folder / fmt::format("district-{}.json", seed));
    district << R"({"entities": [)";
    for (std::size_t house = 0; house < 1000; ++house) {
        const Vec3 at = in_rows(2 * house + seed % 2, 2000, 14);
        district << fmt::format(R"({}{{"position": [{}, 0, {}], "scene": "house-{}.json"}})", house > 0 ? "," : "",
                                at.x, at.z, seed);
    }
    district << "]}";
}

/// One district stands, and another between its houses is streamed in and out again and again.
Flight nested(const fs::path&, Size size) {
    const auto folder = std::make_shared<ScratchFolder>();
    for (const int seed : {1, 2}) write_district(folder->path, seed);
    Scene scene = Scene::parse(R"({"entities": [{"shape": {"type": "plane", "size": [2000, 1, 2000]}},
        {"position": [1, 2, 1], "look_at": [0, 0, 0], "light": {"type": "directional", "intensity": 3}},
        {"scene": "district-1.json"}, {"scene": "district-2.json", "stream": {"distance": 100}}]})",
                               folder->path, {.streaming = true});
    Flight flight = over_rows(scene, size, 2000, 14);
    flight.advance = [scene, folder, is_near = true](Engine&, std::uint32_t) mutable {
        if (!scene.stream(Vec3{is_near ? 0.0 : 1000.0, 0, 0})) is_near = !is_near;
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
            {"nested", "nested", false, nested},    equal_loads("threads-off", false),
            equal_loads("threads-on", true)};
}

}  // namespace oriel::bench
