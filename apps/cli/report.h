// What the commands share: loading with progress, and telling the user what happened.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "cli/commands.h"

namespace oriel::cli {

using Json = nlohmann::ordered_json;

/// The version of the JSON that `render --stats`, `info --json` and `bench --json` write.
constexpr int report_format = 1;

void print_warnings(const std::vector<std::string>& warnings);

/// Shows progress, and prints the scene's warnings.
Scene load_scene(const SceneArguments& arguments);

bool is_scene_file(const std::filesystem::path& file);

/// Parents before their children.
std::vector<Entity> entities_of(const Scene& scene);

/// The first entity that has each of the models in a scene, with that model.
std::vector<std::pair<Entity, Model>> models_of(const Scene& scene);

/// The clips of the models in a scene. A model that is used twice counts once.
std::vector<Clip> clips_of(const Scene& scene);

/// The variants of its models, each name once.
std::vector<std::string> variants_of(const Scene& scene);

/// The environment variable that hides a usable GPU; empty if none does.
std::string variable_that_hides_gpus(const std::vector<DeviceInfo>& devices);

/// Prints the device in use, and says so if a GPU was preferred.
void report_device(const Engine& engine, const EngineOptions& options);

/// Throws if the validation layer has reported anything.
void check_validation(Engine& engine);

/// Throws unless `file` could be written and is none of the files read so far, so that a mistake shows before the long
/// work. "-" can always be written.
void check_writable(const std::filesystem::path& file);

Json to_json(const Statistics& statistics);

/// Writes the whole file or none of it, and never over a file that was read. "-" is standard output.
void write_json(const std::filesystem::path& file, const Json& json);

inline double mebibytes(std::uint64_t bytes) {
    return double(bytes) / (1 << 20);
}

/// A whole number with commas between its thousands.
std::string grouped(std::uint64_t number);

}  // namespace oriel::cli
