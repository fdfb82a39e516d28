#include "cli/shoot.h"

#include <nlohmann/json.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "cli/report.h"

namespace oriel::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t framed_moments = 24;

Vec3 center_of(const Scene& scene) {
    const auto [low, high] = scene.bounds().value_or(Bounds{});
    return {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
}

/// The directions of a camera's right, top and back.
std::array<Vec3, 3> axes_of(const Camera& camera) {
    const auto [x, y, z, w] = camera.rotation;
    return {{{1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)},
             {2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)},
             {2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)}}};
}

/// Moves a perspective camera just so far that it also sees all that it would from each of `eyes`.
void take_in(Camera& camera, Size size, const std::vector<Vec3>& eyes) {
    const std::array<Vec3, 3> axes = axes_of(camera);
    const double tall = std::tan(camera.vertical_fov_radians / 2);
    const std::array<double, 2> slopes{tall * size.width / size.height, tall};
    const Vec3 origin = camera.position;
    std::array<double, 3> shift{};
    for (std::size_t side = 0; side < 2; ++side) {
        // How far out the two opposite planes of the frustum must move.
        double before = 0, after = 0;
        for (const Vec3& eye : eyes) {
            const auto along = [&](const Vec3& axis) {
                return (eye.x - origin.x) * axis.x + (eye.y - origin.y) * axis.y + (eye.z - origin.z) * axis.z;
            };
            before = std::max(before, along(axes[2]) * slopes[side] - along(axes[side]));
            after = std::max(after, along(axes[2]) * slopes[side] + along(axes[side]));
        }
        shift[side] = (after - before) / 2;
        shift[2] = std::max(shift[2], (after + before) / (2 * slopes[side]));
    }
    for (std::size_t i = 0; i < 3; ++i) {
        const auto [x, y, z] = camera.position;
        camera.position = {x + axes[i].x * shift[i], y + axes[i].y * shift[i], z + axes[i].z * shift[i]};
    }
}

/// Returns its length.
double play_clip(const Scene& scene, const std::string& name, const SceneArguments& arguments) {
    std::vector<std::string> names;
    for (const Clip& clip : clips_of(scene)) {
        names.push_back(clip.name);
        if (clip.name != name) continue;
        scene.roots().front().set_animation({{.clip = name}});
        return clip.duration;
    }
    throw Error(fmt::format("{}: has no clip \"{}\"; {}", arguments.file.string(), name,
                            names.empty() ? "it has none" : fmt::format("it has {}", fmt::join(names, ", "))));
}

/// The seconds until the last key of any track, or until the slowest of the clips in play has gone round once.
double longest_round(const Scene& scene) {
    double seconds = 0;
    for (const Entity& entity : entities_of(scene)) {
        for (const Json& track : Json::parse(entity.get("tracks")))
            seconds = std::max(seconds, track["keys"].back().value("time", 0.0));
        const std::optional<Model> model = entity.model();
        if (!model) continue;
        const std::vector<Clip> clips = model->clips();
        for (const Playback& playback : entity.animation()) {
            // A clip that shares its name with another goes by its index.
            const auto named = std::ranges::find(clips, playback.clip, &Clip::name);
            const Clip& clip = named != clips.end() ? *named : clips.at(std::stoul(playback.clip));
            if (playback.speed != 0) seconds = std::max(seconds, clip.duration / std::abs(playback.speed));
        }
    }
    return seconds;
}

/// Such a camera is the default one, and may move with the clock.
bool has_own_camera(const Scene& scene) {
    return std::ranges::any_of(entities_of(scene),
                               [](const Entity& entity) { return entity.camera() && !entity.holder(); });
}

bool needs_motion(const RenderArguments& arguments, const Settings& settings) {
    const auto is_of_motion = [](const auto& output) {
        return describe(output.first).resampling == Resampling::motion;
    };
    return std::ranges::any_of(arguments.outputs, is_of_motion) || std::stod(settings.get("shutter.open")) != 0 ||
           std::stod(settings.get("shutter.readout")) != 0;
}

}  // namespace

bool is_numbered(const fs::path& file) {
    return file.filename().string().find("##") != std::string::npos;
}

fs::path numbered(const fs::path& file, std::uint32_t frame) {
    if (!is_numbered(file)) return file;
    std::string name = file.filename().string();
    const std::size_t end = name.rfind("##") + 2;
    const std::size_t first = name.find_last_not_of('#', end - 1) + 1;
    const std::size_t digits = end - first;
    return file.parent_path() / name.replace(first, digits, fmt::format("{:0{}}", frame, digits));
}

Shoot::Shoot(const RenderArguments& arguments)
    : arguments_(arguments),
      is_sequence_(!arguments.outputs.empty() && is_numbered(arguments.outputs.begin()->second)) {
    const double usual_degrees = Camera{}.vertical_fov_radians * 180 / std::numbers::pi;
    if (!arguments.camera_path.empty()) {
        path_.emplace(arguments.camera_path, arguments.fov_degrees.value_or(usual_degrees));
    }
}

void Shoot::begin(const Scene& scene, const Settings& settings) {
    scene_ = scene;
    needs_motion_ = needs_motion(arguments_, settings);
    if (!needs_motion_ && (arguments_.previous_seconds || arguments_.previous_eye || arguments_.previous_target))
        throw UsageError("the --previous flags need --motion, a forward output, shutter.open or shutter.readout");
    double clip_seconds = 0;
    if (arguments_.clip) {
        clip_seconds = play_clip(scene, *arguments_.clip, arguments_.scene);
    } else if (is_sequence_ && !arguments_.until_seconds && !path_) {
        clip_seconds = longest_round(scene);
    }
    if (is_sequence_) count_frames(clip_seconds);
    if (!path_ && !arguments_.camera && !has_own_camera(scene)) default_camera_ = steady_default_camera();
    set_time(time_of(0));
    center_ = center_of(scene);
}

View Shoot::view(std::uint32_t frame) {
    View result{.scene = scene_, .size = arguments_.size};
    if (needs_motion_) {
        const double before = arguments_.previous_seconds.value_or(time_of(frame - 1.0));
        set_time(before);
        scene_.mark_previous();
        result.previous_camera = camera_at(before, arguments_.previous_eye ? arguments_.previous_eye : arguments_.eye,
                                           arguments_.previous_target ? arguments_.previous_target : arguments_.target);
    }
    set_time(time_of(frame));
    result.camera = camera_at(time_of(frame), arguments_.eye, arguments_.target);
    return result;
}

double Shoot::time_of(double frame) const {
    return arguments_.seconds.value_or(0) + frame / arguments_.frames_per_second;
}

// If nothing speaks of time, models stay in their rest poses.
void Shoot::set_time(double seconds) {
    if (is_sequence_ || arguments_.seconds || arguments_.previous_seconds || arguments_.clip) scene_.set_time(seconds);
}

std::optional<double> Shoot::fov_radians() const {
    if (!arguments_.fov_degrees) return {};
    return *arguments_.fov_degrees * std::numbers::pi / 180;
}

void Shoot::count_frames(double last_clip_seconds) {
    const double end = arguments_.until_seconds.value_or(path_ ? path_->end() : last_clip_seconds);
    constexpr double rounding = 1e-4;  // of a frame; the times of clips are floats
    const double count = std::ceil((end - time_of(0)) * arguments_.frames_per_second - rounding);
    if (count < 1) {
        throw Error(
            fmt::format("the sequence starts at {:g} s, but its clips, tracks or path end at {:g} s; give --until",
                        time_of(0), end));
    }
    if (count > max_frames) {
        throw Error(fmt::format("the sequence has {:g} frames, past the limit of {}; lower --until or --fps", count,
                                max_frames));
    }
    frame_count_ = std::uint32_t(count);
}

// One camera for all frames, which frames the geometry at moments spread over them.
Camera Shoot::steady_default_camera() {
    const std::uint32_t moments = std::min(frame_count_, framed_moments);
    Camera camera;
    std::vector<Vec3> eyes;
    for (std::uint32_t moment = 0; moment < moments; ++moment) {
        set_time(time_of((frame_count_ - 1.0) * moment / std::max(moments - 1, 1u)));
        camera = scene_.default_camera(arguments_.size, fov_radians());
        eyes.push_back(camera.position);
    }
    take_in(camera, arguments_.size, eyes);
    return camera;
}

Camera Shoot::camera_at(double seconds, const std::optional<Vec3>& eye, const std::optional<Vec3>& target) const {
    Camera camera = path_               ? path_->at(seconds, scene_.up())
                    : arguments_.camera ? scene_.camera(*arguments_.camera)
                    : default_camera_   ? *default_camera_
                                        : scene_.default_camera(arguments_.size);
    if (const std::optional<double> fov = fov_radians(); fov && !path_) {
        camera.projection = Projection::perspective;
        camera.vertical_fov_radians = *fov;
        camera.aspect_ratio.reset();
    }
    if (arguments_.pose) camera.set_pose(*arguments_.pose, arguments_.convention);
    if (eye || target) camera.look_at(eye.value_or(camera.position), target.value_or(center_), scene_.up());
    if (arguments_.intrinsics) camera.set_intrinsics(*arguments_.intrinsics, arguments_.size);
    camera.distortion = Distortion::from_opencv(arguments_.lens, arguments_.distortion);
    return camera;
}

}  // namespace oriel::cli
