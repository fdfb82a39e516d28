#include <fmt/format.h>

#include <future>
#include <nlohmann/json.hpp>
#include <set>

#include "bench/measure.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/sequence_exposure.h"
#include "cli/shoot.h"
#include "cli/sun.h"

namespace oriel::cli {
namespace {

namespace fs = std::filesystem;

void check_files(const RenderArguments& arguments, const std::map<Output, fs::path>& outputs) {
    std::set<fs::path> named = {fs::weakly_canonical(fs::absolute(arguments.scene.file))};
    for (const fs::path& input : {arguments.environment, arguments.camera_path}) {
        if (!input.empty()) named.insert(fs::weakly_canonical(fs::absolute(input)));
    }
    const auto check = [&](const fs::path& file) {
        check_writable(file);
        if (named.insert(fs::weakly_canonical(fs::absolute(file))).second) return;
        throw Error(fmt::format("{}: is named twice; give each output a file of its own", file.string()));
    };
    for (const auto& [output, file] : outputs) check(numbered(file, 0));
    if (!arguments.statistics.empty()) check(arguments.statistics);
}

/// Checks every frame's files, once the scene is loaded and its inputs are thus known.
void check_inputs_are_spared(const RenderArguments& arguments, const std::map<Output, fs::path>& outputs,
                             std::uint32_t frame_count) {
    const auto check = [&](const fs::path& file) {
        check_writable(file);
        // The library does not know of the camera path.
        if (std::error_code missing; fs::equivalent(file, arguments.camera_path, missing)) {
            throw Error(fmt::format("{}: is the camera path; give the output another name", file.string()));
        }
    };
    for (const auto& [output, file] : outputs) {
        for (std::uint32_t frame = 0; frame < frame_count; ++frame) check(numbered(file, frame));
    }
    if (!arguments.statistics.empty()) check(arguments.statistics);
}

Statistics time_frames(Engine& engine, const View& view, const Settings& settings, std::uint32_t count) {
    Progress progress("drawing frames");
    const bench::Flight standing{view.scene, view.size, [&](double) { return view.camera; }};
    return bench::measure(engine, standing, settings, count,
                          [&](double done) { progress.update("drawing frames", done); });
}

void choose_variant(const Scene& scene, const std::string& name, const fs::path& file) {
    bool chosen = false;
    std::string refusal = "has no variants";
    for (Entity& entity : entities_of(scene)) {
        const std::optional<Model> model = entity.model();
        if (!model || model->variant_names().empty()) continue;
        try {
            entity.set_variant(name);
            chosen = true;
        } catch (const Error& error) {
            refusal = error.what();
        }
    }
    if (!chosen) throw Error(fmt::format("{}: {}", file.string(), refusal));
}

std::vector<Output> kinds_of(const std::map<Output, fs::path>& files) {
    std::vector<Output> outputs;
    outputs.reserve(files.size());
    for (const auto& [output, file] : files) outputs.push_back(output);
    return outputs;
}

/// Views that give an empty or puzzling picture.
void warn_of_view(const View& view, bool frames_all) {
    const Vec3 eye = view.camera.position;
    for (const Entity& entity : entities_of(view.scene)) {
        const std::optional<Terrain> terrain = Terrain::of(entity);
        const std::optional<Ground> ground = terrain ? terrain->ground_at(eye.x, eye.z) : std::nullopt;
        if (ground && eye.y < ground->height) {
            print_warnings({fmt::format("the camera is at a height of {:g} m, under the terrain, which is at {:g} m",
                                        eye.y, ground->height)});
        }
        if (frames_all && Scatter::of(entity)) {
            print_warnings(
                {"the scene has no camera, and the one that frames it all may be beyond a scatter's draw "
                 "distance; add one, or give --eye"});
            frames_all = false;
        }
    }
}

void report_written(const fs::path& file, std::uint32_t frame_count) {
    std::string names = numbered(file, 0).string();
    if (frame_count > 1) names += " to " + numbered(file, frame_count - 1).filename().string();
    fmt::print(stderr, "wrote {}\n", printable(names));
}

}  // namespace

void render(const RenderArguments& arguments) {
    std::map<Output, fs::path> outputs = arguments.outputs;
    if (outputs.empty() && arguments.frames == 0 && arguments.statistics.empty())
        outputs[Output::display] = "render.png";
    check_files(arguments, outputs);

    Shoot shoot(arguments);

    std::optional<Progress> drawing;
    std::optional<std::uint32_t> frame_being_drawn;
    EngineOptions options = arguments.engine;
    options.on_progress = [&](double fraction) {
        if (frame_being_drawn) drawing->update("drawing", (*frame_being_drawn + fraction) / shoot.frame_count());
    };
    // A GPU's driver takes about as long to start as a scene takes to load.
    const std::launch when = options.validation ? std::launch::deferred : std::launch::async;
    std::future<Engine> starting = std::async(when, [&] { return Engine(options); });
    Scene scene = load_scene(arguments.scene);
    if (!arguments.environment.empty()) scene.set_environment(arguments.environment);
    if (arguments.sun) place_sun(scene, arguments.sun->front(), arguments.sun->back());
    if (arguments.variant) choose_variant(scene, *arguments.variant, arguments.scene.file);
    Settings settings = scene.settings();
    if (!arguments.statistics.empty()) settings.set("debug.time_passes", true);
    settings = with_assignments(settings, arguments.assignments);
    shoot.begin(scene, settings);
    check_inputs_are_spared(arguments, outputs, shoot.frame_count());
    View view = shoot.view(0);
    warn_of_view(view,
                 scene.camera_names().empty() && !arguments.eye && !arguments.pose && arguments.camera_path.empty());
    if (settings.get("atmosphere.enabled") == "true" && !find_sun(scene)) {
        print_warnings({"the atmosphere needs a directional light as its sun; add one, or give --sun"});
    }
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
        const SequenceExposure exposure(engine, shoot, settings, arguments,
                                        [&](double done) { drawing->update("metering", done); });
        for (std::uint32_t frame = 0; frame < shoot.frame_count(); ++frame) {
            frame_being_drawn = frame;
            view = shoot.view(frame);
            view.exposure = exposure.at(frame);
            Frame still = engine.render_still(view, settings, kinds_of(outputs));
            still.views.front().depth_unit = arguments.depth_unit;
            if (arguments.frames == 0) statistics = still.statistics;
            for (const auto& [output, file] : outputs) save(still.views.front(), output, numbered(file, frame));
        }
        drawing.reset();
        for (const auto& [output, file] : outputs) report_written(file, shoot.frame_count());
    }
    if (!arguments.statistics.empty()) {
        Json json = {{"format", report_format},
                     {"device", engine.device().name},
                     {"size", {view.size.width, view.size.height}},
                     {"frames", arguments.frames}};
        if (arguments.frames == 0) {
            const ViewStatistics& chosen = statistics.views.at(0);
            json.update({{"exposure", chosen.exposure},
                         {"lod_error_pixels", chosen.lod_error_pixels},
                         {"mesh_error_pixels", chosen.mesh_error_pixels}});
        }
        json.update(to_json(statistics));
        write_json(arguments.statistics, json);
    }
    check_validation(engine);
}

}  // namespace oriel::cli
