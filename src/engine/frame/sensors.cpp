#include "engine/frame/sensors.h"

#include <fmt/ranges.h>

#include <cmath>
#include <numbers>

#include "base/error.h"
#include "engine/internals.h"
#include "proxy/lens_model.h"
#include "proxy/post_assets.h"
#include "render/host/user_pass.h"

namespace oriel::inline v1 {
namespace {

std::vector<Beam> checked_beams(const Lidar& lidar) {
    const std::size_t count = lidar.directions.size();
    if (!lidar.origins.empty() && lidar.origins.size() != count)
        fail("the lidar has {} directions, but {} origins", count, lidar.origins.size());
    std::vector<Beam> beams(count);
    for (std::size_t index = 0; index < count; ++index) {
        const dvec3 direction = to_vector(lidar.directions[index]);
        const dvec3 origin = lidar.origins.empty() ? dvec3(0) : to_vector(lidar.origins[index]);
        if (!std::isnormal(glm::length(direction)))
            fail("the lidar's direction {} must be finite, and not zero", index);
        if (!std::isfinite(float(glm::length(origin)))) fail("the lidar's origin {} must be finite", index);
        beams[index] = {origin, glm::normalize(direction)};
    }
    return beams;
}

}  // namespace

Distortion Distortion::from_opencv(LensModel model, std::span<const double> coefficients) {
    const std::size_t count = coefficients.size();
    if (model == LensModel::equirectangular && count != 0)
        fail("an equirectangular lens has no distortion coefficients");
    if (model == LensModel::fisheye && count != 0 && count != 4)
        fail("a fisheye's distortion has 4 coefficients, not {}", count);
    if (!std::ranges::binary_search(std::to_array<std::size_t>({0, 4, 5, 8, 12, 14}), count))
        fail("distortion has 4, 5, 8, 12 or 14 coefficients, not {}", count);
    std::array<double, 14> k{};
    std::ranges::copy(coefficients, k.begin());
    if (k[12] != 0 || k[13] != 0) fail("the last two of distortion's 14 coefficients tilt the sensor, and must be 0");
    if (model == LensModel::fisheye) return {.k1 = k[0], .k2 = k[1], .k3 = k[2], .k4 = k[3], .model = model};
    return {k[0], k[1], k[2], k[3], k[4], k[5], k[6], k[7], k[8], k[9], k[10], k[11], model};
}

Lidar Lidar::spinning(std::span<const double> elevations_radians, std::uint32_t columns) {
    check_size({columns, std::uint32_t(elevations_radians.size())});
    Lidar lidar;
    for (const double elevation : elevations_radians) {
        for (std::uint32_t column = 0; column < columns; ++column) {
            const double azimuth = std::numbers::pi * ((2 * column + 1.0) / columns - 1);
            const double level = std::cos(elevation);
            lidar.directions.push_back({level * std::sin(azimuth), std::sin(elevation), -level * std::cos(azimuth)});
        }
    }
    return lidar;
}

void Sensors::plan_lens(const Distortion& distortion, const ViewProxy& proxy,
                        const std::optional<ViewProxy>& previous) {
    if (proxy.lens.orthographic) fail("an orthographic camera cannot have distortion");
    const std::optional<dvec4> previous_edges = previous ? std::optional(edges_of(*previous)) : std::nullopt;
    const bool fits =
        lens_ && distortion_ == distortion && lens_->size == proxy.size && lens_->edges == edges_of(proxy);
    if (fits && lens_->previous_edges == previous_edges) return;
    LensDistortion planned = fits ? *lens_ : plan_distortion(proxy, shape_of(distortion));
    planned.previous_edges = previous_edges;
    lens_ = std::make_shared<const LensDistortion>(planned);
    distortion_ = distortion;
}

void Sensors::check_scan(const View& view) const {
    const Camera& camera = view.camera;
    if (camera.lidar->directions.size() != std::size_t{view.size.width} * view.size.height) {
        fail("the lidar has {} beams, but its view has {}x{} pixels", camera.lidar->directions.size(), view.size.width,
             view.size.height);
    }
    if (camera.distortion != Distortion{} || camera.visibility_mask != all_visibility_layers)
        fail("a lidar cannot have distortion or a visibility mask");
    if (outputs_.empty() || outputs_ != outputs_.scanned()) {
        std::vector<std::string_view> names;
        for (const OutputInfo& info : output_table) {
            if (info.is_scanned()) names.push_back(info.name);
        }
        fail("a lidar's outputs must be among these: {}", fmt::join(names, ", "));
    }
}

void Sensors::add(const View& view, const ViewProxy& proxy, ViewExtras& extras) {
    const Camera& camera = view.camera;
    if (view.previous_camera && view.previous_camera->distortion != camera.distortion)
        fail("the previous camera must have the same distortion");
    if (!camera.lidar && camera.distortion == Distortion{}) return;
    if (is_for_host_ || view.capture || !view.picks.empty())
        fail("a view with {} cannot have picks, a capture or a host's image", camera.lidar ? "a lidar" : "distortion");
    if (camera.lidar) {
        check_scan(view);
        std::shared_ptr<const std::vector<Beam>>& beams = beams_[camera.lidar.get()];
        if (!beams) beams = std::make_shared<const std::vector<Beam>>(checked_beams(*camera.lidar));
        extras.beams = beams;
    } else {
        plan_lens(camera.distortion, proxy, extras.previous);
        if (outputs_.looks_forward() && lens_->previous_edges.value_or(lens_->edges) != lens_->edges)
            fail("with distortion, forward motion needs a previous camera that has the same intrinsics");
        extras.distortion = lens_;
    }
}

void check_style_for_lens(const LensDistortion& lens, const ViewStyle& style, OutputSet outputs) {
    if (lens.face_count() == 1 || (!outputs.empty() && !outputs.has_color())) return;
    const bool has_materials = style.post && !style.post->materials.empty();
    const bool has_passes = style.passes && !style.passes->passes.empty();
    if (style.settings.bloom.enabled || style.settings.grade.vignette != 0 || has_materials || has_passes) {
        fail(
            "a lens that sees over 60 degrees from its axis cannot have bloom, a vignette, post materials or custom "
            "passes");
    }
}

}  // namespace oriel::inline v1
