#pragma once

#include "cli/camera_path.h"
#include "cli/commands.h"

namespace oriel::cli {

/// Whether a file's name has a run of two or more # for the number of a frame.
bool is_numbered(const std::filesystem::path& file);
/// The name with that run, if any, replaced by `frame`, padded with zeros.
std::filesystem::path numbered(const std::filesystem::path& file, std::uint32_t frame);

/// The stills that `oriel render` draws: how many, and the time and camera of each.
class Shoot {
public:
    /// Reads the camera path, so that a mistake in it shows before the long work. `arguments` must outlive it.
    explicit Shoot(const RenderArguments& arguments);

    /// Starts the clip that was asked for, and settles the count and the framing.
    void begin(const Scene& scene, const Settings& settings);

    const Scene& scene() const { return scene_; }
    std::uint32_t frame_count() const { return frame_count_; }

    /// Puts the scene at the time of a frame, after marking its previous state if motion is wanted.
    View view(std::uint32_t frame);

private:
    double time_of(double frame) const;
    void set_time(double seconds);
    std::optional<double> fov_radians() const;
    void count_frames(double last_clip_seconds);
    Camera steady_default_camera();
    Camera camera_at(double seconds, const std::optional<Vec3>& eye, const std::optional<Vec3>& target) const;

    const RenderArguments& arguments_;
    bool is_sequence_;
    bool needs_motion_ = false;
    std::optional<CameraPath> path_;
    Scene scene_;
    std::uint32_t frame_count_ = 1;
    std::optional<Camera> default_camera_;  // frames the geometry, unless the scene has a camera
    Vec3 center_;
};

}  // namespace oriel::cli
