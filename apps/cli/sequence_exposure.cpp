#include "cli/sequence_exposure.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/report.h"

namespace oriel::cli {
namespace {

constexpr double readings_per_second = 10;
constexpr double sigma_seconds = 0.5;
/// A time-lapse is played far faster than its `--fps`, and must not flicker either.
constexpr double min_sigma_frames = 2;
constexpr double kernel_radius_sigmas = 4;

bool turns_on_metering(const Entity& entity) {
    if (!entity.has_component("post_volume")) return false;
    return Json::parse(entity.to_json()).value("/post_volume/exposure/auto"_json_pointer, Json(false)) != Json(false);
}

bool is_metered(const Scene& scene, const Settings& settings) {
    if (settings.get("debug.view") != "none") return false;
    return settings.get("exposure.auto") != "false" || std::ranges::any_of(entities_of(scene), turns_on_metering);
}

}  // namespace

SequenceExposure::SequenceExposure(Engine& engine, Shoot& shoot, const Settings& settings,
                                   const RenderArguments& arguments, const std::function<void(double)>& on_progress)
    : sigma_frames_(std::max(sigma_seconds * arguments.frames_per_second, min_sigma_frames)) {
    const std::uint32_t last = shoot.frame_count() - 1;
    if (last == 0 || !arguments.outputs.contains(Output::display) || !is_metered(shoot.scene(), settings)) return;

    Settings one_sample = Settings(settings).set("antialiasing.samples", 1);
    // The readings must see the light that the frames will have.
    if (settings.get("lighting.mode") == "auto" && settings.get("antialiasing.samples") != "1") {
        one_sample.set("lighting.mode", "paths");
    }
    // The readings are evenly spaced, and take in the first frame and the last.
    const double frames_apart = std::max(arguments.frames_per_second / readings_per_second, 1.0);
    const auto intervals = std::uint32_t(std::ceil(last / frames_apart));
    for (std::uint32_t i = 0; i <= intervals; ++i) {
        on_progress(i / (intervals + 1.0));
        const double frame = std::round(double(last) * i / intervals);
        const Frame still = engine.render_still(shoot.view(std::uint32_t(frame)), one_sample);
        readings_.push_back({frame, std::log2(double(still.statistics.views.at(0).exposure))});
    }
}

std::optional<float> SequenceExposure::at(std::uint32_t frame) const {
    if (readings_.empty()) return {};
    const double radius = kernel_radius_sigmas * sigma_frames_;
    double stops = 0;
    double total_weight = 0;
    for (auto reading = std::ranges::lower_bound(readings_, frame - radius, {}, &Reading::frame);
         reading != readings_.end() && reading->frame <= frame + radius; ++reading) {
        const double sigmas = (reading->frame - frame) / sigma_frames_;
        const double weight = std::exp(-sigmas * sigmas / 2);
        stops += weight * reading->stops;
        total_weight += weight;
    }
    return float(std::exp2(stops / total_weight));
}

}  // namespace oriel::cli
