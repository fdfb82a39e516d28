#include <fmt/format.h>

#include <future>
#include <nlohmann/json.hpp>
#include <set>

#include "bench/measure.h"
#include "cli/progress.h"
#include "cli/report.h"

namespace oriel::cli {
namespace {

namespace fs = std::filesystem;

void check_files(const RenderArguments& arguments, const std::map<Output, fs::path>& outputs) {
    std::set<fs::path> named = {fs::weakly_canonical(fs::absolute(arguments.scene.file))};
    if (!arguments.environment.empty()) named.insert(fs::weakly_canonical(fs::absolute(arguments.environment)));
    const auto check = [&](const fs::path& file) {
        check_writable(file);
        if (named.insert(fs::weakly_canonical(fs::absolute(file))).second) return;
        throw Error(fmt::format("{}: is named twice; give each output a file of its own", file.string()));
    };
    for (const auto& [output, file] : outputs) check(file);
    if (!arguments.statistics.empty()) check(arguments.statistics);
}

Vec3 center_of(const Scene& scene) {
    const auto [low, high] = scene.bounds().value_or(Bounds{});
    return {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
}

Camera choose_camera(const Scene& scene, const RenderArguments& arguments) {
    std::optional<double> fov;
    if (arguments.fov_degrees) fov = *arguments.fov_degrees * std::numbers::pi / 180;
    Camera camera = arguments.camera ? scene.camera(*arguments.camera) : scene.default_camera(arguments.size, fov);
    if (fov) {
        camera.projection = Projection::perspective;
        camera.vertical_fov_radians = *fov;
    }
    if (arguments.eye || arguments.target) {
        camera.look_at(arguments.eye.value_or(camera.position), arguments.target.value_or(center_of(scene)));
    }
    return camera;
}

Statistics time_frames(Engine& engine, const View& view, const Settings& settings, std::uint32_t count) {
    Progress progress("drawing frames");
    const bench::Flight standing{view.scene, view.size, [&](double) { return view.camera; }};
    return bench::measure(engine, standing, settings, count,
                          [&](double done) { progress.update("drawing frames", done); });
}

std::vector<Output> kinds_of(const std::map<Output, fs::path>& files) {
    std::vector<Output> outputs;
    outputs.reserve(files.size());
    for (const auto& [output, file] : files) outputs.push_back(output);
    return outputs;
}

}  // namespace

void render(const RenderArguments& arguments) {
    std::map<Output, fs::path> outputs = arguments.outputs;
    if (outputs.empty() && arguments.frames == 0 && arguments.statistics.empty())
        outputs[Output::display] = "render.png";
    check_files(arguments, outputs);

    std::optional<Progress> drawing;
    EngineOptions options = arguments.engine;
    options.on_progress = [&](double fraction) { drawing->update("drawing", fraction); };
    // A GPU's driver takes about as long to start as a scene takes to load.
    const std::launch when = options.validation ? std::launch::deferred : std::launch::async;
    std::future<Engine> starting = std::async(when, [&] { return Engine(options); });
    Scene scene = load_scene(arguments.scene);
    if (!arguments.environment.empty()) scene.set_environment(arguments.environment);
    const View view{scene, choose_camera(scene, arguments), arguments.size};
    const Settings settings = with_assignments(scene.settings(), arguments.assignments);
    Engine engine = starting.get();
    report_device(engine, arguments.engine);

    Statistics statistics;
    if (arguments.frames > 0) {
        statistics = time_frames(engine, view, settings, arguments.frames);
        fmt::print(stderr, "median of {} frames: {:.3f} ms on the device, {:.3f} ms on the CPU\n", arguments.frames,
                   statistics.gpu_ms, statistics.cpu_ms);
    }
    if (!outputs.empty() || arguments.frames == 0) {
        drawing.emplace("drawing");
        const Frame still = engine.render_still(view, settings, kinds_of(outputs));
        drawing.reset();
        if (arguments.frames == 0) statistics = still.statistics;
        for (const auto& [output, file] : outputs) {
            save(still.views.front(), output, file);
            fmt::print(stderr, "wrote {}\n", file.string());
        }
    }
    if (!arguments.statistics.empty()) {
        Json json = {{"format", report_format},
                     {"device", engine.device().name},
                     {"size", {view.size.width, view.size.height}},
                     {"frames", arguments.frames}};
        json.update(to_json(statistics));
        write_json(arguments.statistics, json);
    }
    check_validation(engine);
}

}  // namespace oriel::cli
