#include "render/frame/vantage.h"

#include <numbers>
#include <numeric>

#include "render/frame/renderer_state.h"

namespace oriel {
namespace {

/// Shuffles the numbers below `count`, by steps of about `share` of them. A sample's place in its pixel, on the lens
/// and in time must not go together.
uint shuffled(uint number, uint count, double share) {
    auto stride = uint(std::lround(count * share));
    while (std::gcd(stride, count) != 1) ++stride;
    return number * stride % count;
}

/// Vogel's spiral over the unit disc.
dvec2 on_disc(uint number, uint count) {
    const double angle = number * 2 * std::numbers::pi / (std::numbers::phi * std::numbers::phi);
    return std::sqrt((number + 0.5) / count) * dvec2(std::cos(angle), std::sin(angle));
}

/// The points have their mean at the centre, and with the filter's discs around them, the variance of the unit disc.
dvec2 lens_point(uint number, uint count) {
    dvec2 mean(0);
    for (uint each = 0; each < count; ++each) mean += on_disc(each, count) / double(count);
    const double wanted_variance = (1 - 1.0 / count) / 2;
    return (on_disc(number, count) - mean) * std::sqrt(wanted_variance / (0.5 - glm::dot(mean, mean)));
}

}  // namespace

Vantage vantage_of_sample(const RenderSettings& settings, uint number, uint count) {
    if (count == 1) return {};
    const double delay = (shuffled(number, count, 0.382) + 0.5) / count - 0.5;
    const dvec2 on_lens = lens_point(shuffled(number, count, 0.293), count) * (settings.depth_of_field.aperture / 2.0);
    return Vantage{.on_lens = on_lens}.later_by(delay * settings.shutter.open);
}

CameraBlur blur_of_sample(const RenderSettings& settings, uint count) {
    return {settings.depth_of_field.aperture / std::sqrt(float(count)), settings.depth_of_field.focus,
            settings.shutter.open / float(count)};
}

FrameGroup seen_from(FrameGroup group, const Vantage& vantage) {
    std::vector<ViewProxy> earlier_views;
    for (std::size_t index = 0; index < group.views.size(); ++index) {
        const ViewProxy present = group.views[index];
        const ViewProxy earlier = group.given_previous(index).value_or(present);
        const auto view_of = [&](double moment) {
            return through_lens_point(view_at(earlier, present, moment), vantage.on_lens,
                                      group.settings.depth_of_field.focus);
        };
        earlier_views.push_back(view_of(vantage.interval.start));
        group.views[index] = view_of(vantage.interval.end);
    }
    group.earlier_views = std::move(earlier_views);
    return group;
}

void show_interval(RendererState& state, const FrameRequest& request, const Interval& interval) {
    if (std::exchange(state.interval, interval) == interval) return;
    if (request.motion != nullptr) state.apply(request.motion->commands_for(interval));
    if (!request.on_interval) return;
    request.on_interval(interval);
    state.irradiance().outdate();
}

}  // namespace oriel
