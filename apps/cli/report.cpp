#include "cli/report.h"

#include <fmt/format.h>
#include <strings.h>

#include <nlohmann/json.hpp>

#include "cli/progress.h"

namespace oriel::cli {

namespace fs = std::filesystem;

void print_warnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) fmt::print(stderr, "warning: {}\n", printable(warning));
}

Scene load_scene(const SceneArguments& arguments) {
    Scene scene = [&] {
        Progress progress("loading");
        return Scene::load(arguments.file,
                           {.confine_to = arguments.confine_to,
                            .on_progress = [&](std::string_view stage, double done) { progress.update(stage, done); },
                            .allow = arguments.allow,
                            .up = arguments.up});
    }();
    print_warnings(scene.warnings());
    return scene;
}

bool is_scene_file(const fs::path& file) {
    return strcasecmp(file.extension().c_str(), ".json") == 0;
}

std::vector<Entity> entities_of(const Scene& scene) {
    std::vector<Entity> entities = scene.roots();
    for (std::size_t i = 0; i < entities.size(); ++i)
        std::ranges::move(entities[i].children(), std::back_inserter(entities));
    return entities;
}

std::vector<std::pair<Entity, Model>> models_of(const Scene& scene) {
    std::vector<std::pair<Entity, Model>> models;
    for (const Entity& entity : entities_of(scene)) {
        const std::optional<Model> model = entity.model();
        if (model && std::ranges::count(models, *model, &std::pair<Entity, Model>::second) == 0)
            models.emplace_back(entity, *model);
    }
    return models;
}

std::vector<Clip> clips_of(const Scene& scene) {
    std::vector<Clip> clips;
    for (const auto& [entity, model] : models_of(scene)) std::ranges::move(model.clips(), std::back_inserter(clips));
    return clips;
}

std::vector<std::string> variants_of(const Scene& scene) {
    std::vector<std::string> names;
    for (const auto& [entity, model] : models_of(scene)) {
        for (const std::string& name : model.variant_names()) {
            if (std::ranges::count(names, name) == 0) names.push_back(name);
        }
    }
    return names;
}

std::string variable_that_hides_gpus(const std::vector<DeviceInfo>& devices) {
    for (const DeviceInfo& device : devices) {
        if (device.missing.empty() && !device.hidden_by.empty()) return device.hidden_by;
    }
    return {};
}

void report_device(const Engine& engine, const EngineOptions& options) {
    const DeviceInfo& device = engine.device();
    if (!device.is_cpu || options.device != "auto") return fmt::print(stderr, "device: {}\n", device.name);
    const std::string variable = variable_that_hides_gpus(list_devices());
    fmt::print(stderr, "device: {}, on the CPU because {} (see `oriel doctor`)\n", device.name,
               variable.empty() ? "no GPU is usable" : variable + " hides every usable GPU");
}

void check_validation(Engine& engine) {
    const std::vector<std::string> messages = engine.take_validation_messages();
    for (const std::string& message : messages) fmt::print(stderr, "{}\n", printable(message));
    if (!messages.empty()) throw Error("Vulkan validation failed");
}

void check_writable(const fs::path& file) {
    if (file == "-") return;
    const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";
    const auto refuse = [&](std::string_view why) { throw Error(fmt::format("{}: {}", file.string(), why)); };
    if (!fs::is_directory(folder)) refuse(fmt::format("the folder {} does not exist", folder.string()));
    if (fs::exists(file) && !fs::is_regular_file(file)) refuse("exists, and is not a regular file");
    if (access(folder.c_str(), W_OK) != 0) refuse(fmt::format("the folder {} is not writable", folder.string()));
    check_output(file);
}

Json to_json(const Statistics& statistics) {
    Json passes = Json::array();
    for (const PassTime& pass : statistics.passes) {
        passes.push_back({{"name", pass.name}, {"stage", pass.stage}, {"gpu_ms", pass.gpu_ms}});
    }
    return {{"raster_mode", statistics.raster_mode},
            {"gpu_ms", statistics.gpu_ms},
            {"cpu_ms", statistics.cpu_ms},
            {"gpu_memory_bytes", statistics.gpu_memory_bytes},
            {"triangles_in_scene", statistics.triangles_in_scene},
            {"triangles_rasterized", statistics.triangles_rasterized},
            {"dispatches", statistics.dispatches},
            {"redraws", statistics.redraws},
            {"pipelines_awaited", statistics.pipelines_awaited},
            {"pipeline_wait_ms", statistics.pipeline_wait_ms},
            {"passes", passes}};
}

void write_json(const fs::path& file, const Json& json) {
    // JSON would otherwise leave the control characters above ASCII as they are, and terminals obey those too.
    constexpr bool ascii_only = true;
    const std::string text = json.dump(2, ' ', ascii_only, Json::error_handler_t::replace) + "\n";
    if (file == "-") return fmt::print("{}", text);
    check_output(file);
    write_whole_file(file, text);
}

std::string grouped(std::uint64_t number) {
    return number < 1000 ? std::to_string(number) : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

}  // namespace oriel::cli
