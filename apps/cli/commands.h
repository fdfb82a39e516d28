// The commands of the program, each with its parsed arguments. They throw on failure.
#pragma once

#include <oriel/oriel.h>

#include <map>

namespace oriel::cli {

/// The most frames in a sequence or a timing run.
constexpr std::uint32_t max_frames = 1'000'000;

/// Flags that do not go together, where only the scene's settings can tell.
class UsageError : public Error {
public:
    using Error::Error;
};

/// The path and the value of each `--set`.
using Assignments = std::vector<std::pair<std::string, std::string>>;

inline Settings with_assignments(Settings settings, const Assignments& assignments) {
    for (const auto& [path, value] : assignments) settings.set(path, value);
    return settings;
}

struct SceneArguments {
    std::filesystem::path file;
    std::optional<std::filesystem::path> confine_to;
    std::vector<std::filesystem::path> allow;
    UpAxis up = UpAxis::y;
};

struct RenderArguments {
    SceneArguments scene;
    EngineOptions engine;
    Assignments assignments;
    std::map<Output, std::filesystem::path> outputs;
    double depth_unit = Pictures().depth_unit;
    Size size{1280, 720};
    std::optional<Vec3> eye;
    std::optional<Vec3> target;
    std::optional<double> fov_degrees;
    std::optional<Intrinsics> intrinsics;
    LensModel lens = LensModel::pinhole;
    std::vector<double> distortion;
    std::optional<Matrix> pose;
    Convention convention = Convention::opencv;
    std::optional<std::string> camera;
    std::optional<std::string> variant;
    std::filesystem::path camera_path;
    std::optional<double> seconds;
    std::optional<std::string> clip;
    std::optional<double> until_seconds;
    double frames_per_second = 30;
    std::optional<double> previous_seconds;
    std::optional<Vec3> previous_eye;
    std::optional<Vec3> previous_target;
    std::filesystem::path environment;
    std::optional<std::array<double, 2>> sun;  // its elevation and its bearing, in degrees
    std::uint32_t frames = 0;
    std::filesystem::path statistics;
};
void render(const RenderArguments& arguments);

struct InfoArguments {
    SceneArguments scene;
    bool json = false;
    bool ids = false;
    bool nodes = false;
    bool materials = false;
    std::optional<std::string> vertices;  // the node
};
void info(const InfoArguments& arguments);

struct BakeArguments {
    SceneArguments model;
    std::filesystem::path output;
    bool lossless = false;
};
void bake(const BakeArguments& arguments);

struct BenchArguments {
    std::vector<std::string> names;
    EngineOptions engine;
    Assignments assignments;
    std::filesystem::path data;
    Size size{1920, 1080};
    std::optional<std::uint32_t> frames;
    bool skip_hardware = false;
    bool compares = false;  // with the path tracer
    bool passes = false;
    std::filesystem::path json;
    std::filesystem::path picture_folder;
};
void bench(const BenchArguments& arguments);

struct EditArguments {
    SceneArguments scene;
    EngineOptions engine;
};
/// Becomes the editor's program.
[[noreturn]] void edit(const EditArguments& arguments);

void doctor(const EngineOptions& options);

}  // namespace oriel::cli
