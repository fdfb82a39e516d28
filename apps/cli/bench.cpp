#include <fmt/format.h>
#include <malloc.h>

#include <nlohmann/json.hpp>

#include "bench/measure.h"
#include "cli/progress.h"
#include "cli/report.h"

namespace oriel::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t gpu_frames = 100;
constexpr std::uint32_t few_frames = 5;  // for what is slow: a CPU device, or the hardware back end
constexpr std::string_view row_format = "{:<16}{:>17}{:>13}{:>12}{:>10}{:>8}{:>7}{:>15}{:>10}\n";

struct Result {
    Statistics own;
    std::optional<Statistics> hardware;
    std::vector<std::string> warnings;
    // Of a scene that changes.
    std::optional<double> wall_ms;
    double bytes_per_entity = 0;
    std::map<std::string, double> more;
};

/// Stills and rays take long, so few of them are timed.
Result run_tracing(const bench::Flight& flight, Engine& engine, Settings settings, std::uint32_t count,
                   const fs::path& picture) {
    const auto [statistics, more] = flight.rays ? bench::measure_rays(engine, flight, count)
                                                : bench::measure_stills(engine, flight, settings, count);
    Result result{.own = statistics, .warnings = flight.scene.warnings(), .more = more};
    if (flight.is_still) {
        const Frame profiled = engine.render_still(flight.view_at(1), settings.set("debug.time_passes", true));
        result.own.passes = profiled.statistics.passes;
        if (!picture.empty()) save(profiled.views.front(), Output::display, picture);
    }
    check_validation(engine);
    return result;
}

Result run_case(const bench::Case& benchmark, Engine& engine, std::uint32_t frames, const BenchArguments& arguments) {
    Progress progress(benchmark.name + ": loading");
    // The driver and the first pipelines take memory that is not the scene's.
    if (benchmark.benchmark == "movers") engine.render_frame({Scene(), {}, arguments.size});
    malloc_trim(0);  // so that what earlier cases freed does not hide this one's memory
    const std::uint64_t resident_before = bench::resident_bytes();
    const bench::Flight flight = benchmark.load(arguments.data, arguments.size);
    const fs::path picture =
        arguments.picture_folder.empty() ? "" : arguments.picture_folder / (benchmark.name + ".png");
    if (!picture.empty()) check_writable(picture);
    if (!arguments.json.empty()) check_writable(arguments.json);
    const auto measure = [&](const Settings& settings, std::uint32_t count, std::string_view stage) {
        const std::string label = fmt::format("{}: {}", benchmark.name, stage);
        return bench::measure(engine, flight, settings, count, [&](double done) { progress.update(label, done); });
    };
    Settings settings = with_assignments(flight.scene.settings(), arguments.assignments);
    if (flight.rays || flight.is_still) {
        progress.update(benchmark.name + ": timing", 0);
        return run_tracing(flight, engine, settings, std::min(frames, few_frames), picture);
    }
    Result result{.warnings = flight.scene.warnings(), .more = flight.figures};
    const auto measure_live = [&](const Settings& chosen, std::uint32_t count, std::string_view stage) {
        const std::string label = fmt::format("{}: {}", benchmark.name, stage);
        return bench::measure_live(engine, flight, chosen, count, [&](double done) { progress.update(label, done); });
    };
    if (flight.advance) {
        const auto [statistics, wall_ms, gpu_spike, wall_spike, worst_frame] = measure_live(settings, frames, "timing");
        result.own = statistics;
        result.wall_ms = wall_ms;
        result.more.insert({{"gpu_spike", gpu_spike},
                            {"wall_spike", wall_spike},
                            {"worst_frame", worst_frame},
                            {"streaming", statistics.streaming}});
        result.bytes_per_entity =
            (double(bench::resident_bytes()) - double(resident_before)) / double(flight.scene.entity_count());
    } else {
        result.own = measure(settings, frames, "timing");
    }
    if (!picture.empty()) {
        const Frame frame = engine.render_frame(flight.view_at(1), settings, {Output::display});
        save(frame.views.front(), Output::display, picture);
    }
    if (arguments.compares && !flight.batch)
        result.more["levels_from_paths"] = bench::levels_from_paths(engine, flight, settings);
    settings.set("debug.time_passes", true);
    const std::uint32_t profiled = std::min(frames, gpu_frames);
    result.own.passes = flight.advance ? measure_live(settings, profiled, "passes").statistics.passes
                                       : measure(settings, profiled, "passes").passes;
    if (!arguments.skip_hardware && !flight.advance && !flight.batch) {
        result.hardware = measure(settings.set("raster.mode", "hardware"), std::min(frames, few_frames), "hardware");
    }
    check_validation(engine);
    return result;
}

void print_row(std::FILE* stream, const std::string& name, const Result& result, bool with_passes) {
    const auto time = [](double milliseconds) { return fmt::format("{:.3f}", milliseconds); };
    const auto& [own, hardware, warnings, wall_ms, bytes_per_entity, more] = result;
    print_warnings(warnings);
    fmt::print(stream, row_format, name, grouped(own.triangles_in_scene), grouped(own.triangles_rasterized),
               time(own.stage_ms("visibility")), time(own.gpu_ms), time(own.cpu_ms),
               fmt::format("{:.0f}", mebibytes(own.gpu_memory_bytes)),
               hardware ? time(hardware->stage_ms("visibility")) : "-", hardware ? time(hardware->gpu_ms) : "-");
    if (wall_ms) {
        fmt::print(stream,
                   "    game {}, render {}, submit {}, frame to frame {}; {:.0f} bytes an entity; {} overflows\n",
                   time(own.game_ms), time(own.render_ms), time(own.submit_ms), time(*wall_ms), bytes_per_entity,
                   own.overflows);
    }
    for (const auto& [figure, value] : more) fmt::print(stream, "    {} {:.3g}\n", figure, value);
    if (with_passes) {
        for (const PassTime& pass : own.passes) {
            fmt::print(stream, "    {:<30}{:<12}{:>12.3f}\n", pass.name, pass.stage, pass.gpu_ms);
        }
    }
    std::fflush(stream);
}

Json figures(const Statistics& statistics) {
    Json json = {{"visibility_ms", statistics.stage_ms("visibility")}};
    json.update(to_json(statistics));
    return json;
}

}  // namespace

void bench(const BenchArguments& arguments) {
    if (!arguments.json.empty()) check_writable(arguments.json);
    if (!arguments.picture_folder.empty()) fs::create_directories(arguments.picture_folder);
    std::FILE* const table = arguments.json == "-" ? stderr : stdout;

    Json report = {{"format", report_format}};
    Json cases = Json::array();
    for (const bench::Case& benchmark : bench::cases(arguments.names)) {
        if (benchmark.needs_data && arguments.data.empty()) {
            const std::string message = benchmark.name + " needs --data FOLDER";
            if (!arguments.names.empty()) throw Error(message);
            fmt::print(stderr, "skipped: {}\n", message);
            continue;
        }
        EngineOptions options = arguments.engine;
        options.threads = benchmark.threads;
        Engine engine(options);  // a new one, so that the memory figure is this case's alone
        const std::uint32_t frames = arguments.frames.value_or(engine.device().is_cpu ? few_frames : gpu_frames);
        if (cases.empty()) {
            const Size size = arguments.size;
            report.update({{"device", engine.device().name},
                           {"driver", engine.device().driver},
                           {"size", {size.width, size.height}},
                           {"frames", frames}});
            fmt::print(table, "{}, {}x{}; times are medians of {} frames, in ms\n", engine.device().name, size.width,
                       size.height, frames);
            fmt::print(table, row_format, "", "triangles", "rasterized", "visibility", "frame", "CPU", "MiB",
                       "hw visibility", "hw frame");
            std::fflush(table);
        }
        const Result result = run_case(benchmark, engine, frames, arguments);
        print_row(table, benchmark.name, result, arguments.passes);
        Json entry = {{"name", benchmark.name}};
        entry.update(figures(result.own));
        if (result.hardware) entry["hardware"] = figures(*result.hardware);
        if (result.wall_ms) {
            entry.update({{"game_ms", result.own.game_ms},
                          {"render_ms", result.own.render_ms},
                          {"submit_ms", result.own.submit_ms},
                          {"wall_ms", *result.wall_ms},
                          {"bytes_per_entity", result.bytes_per_entity}});
        }
        entry.update(Json(result.more));
        cases.push_back(std::move(entry));
    }
    report["cases"] = std::move(cases);
    if (!arguments.json.empty()) write_json(arguments.json, report);
}

}  // namespace oriel::cli
