#include "render/shadow/choice.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "render/core/views.h"
#include "render/shadow/shadow_data.h"

namespace oriel {
namespace {

constexpr uint side_granule = 32;
constexpr uint least_cascade_side = 64;
/// Beyond this, a spot's one map would spend its texels on its rim, and it gets a cube.
constexpr float widest_flat_cone = std::numbers::pi_v<float> / 3;
/// The point and spot lights of a view share the texels of this many cascades.
constexpr double lamp_budget = 8;
/// More suns than this share the texels of as many.
constexpr double full_suns = 2;

/// The side of a cascade, which gives a small view as many texels to a pixel as a full one.
double cascade_side(const ViewProxy& view, const ShadowSettings& settings) {
    const dvec2 size(view.size);
    const double share = std::max(std::sqrt(size.x * size.y / (1920 * 1080)), std::max(size.x, size.y) / 1920);
    return settings.resolution * std::min(share, 1.0);
}

uint whole_side(double side) {
    return std::max(divide_up(uint(side), side_granule) * side_granule, least_cascade_side);
}

struct Lamp {
    const HeldLight* light = nullptr;
    double coverage = 0;  // the radius of its reach on screen, as a share of the view's longer side; at most 1
    double glare = 0;     // its illuminance at the eye
};

/// Nothing if the light cannot reach what the view sees.
std::optional<Lamp> weigh(const HeldLight& light, const ViewProxy& view, const dvec4& edges) {
    const dvec3 offset = light.position - view.eye;
    const Lamp boundless{&light, 1, light.data.intensity / std::max(glm::dot(offset, offset), 1e-60)};
    const double range = light.data.range;
    if (range <= 0) return boundless;

    const dvec3 seen = offset * view.world_from_view * dvec3(1, 1, -1);
    if (seen.z + range < view.lens.near || seen.z - range > view.lens.far) return std::nullopt;
    const bool flat = view.lens.orthographic;
    for (int side = 0; side < 4; ++side) {
        const double past = (seen[side / 2] - edges[side] * (flat ? 1 : seen.z)) * (side % 2 == 0 ? -1 : 1);
        if (past > range * (flat ? 1 : std::hypot(1, edges[side]))) return std::nullopt;
    }
    const double width = std::max(edges.y - edges.x, edges.w - edges.z);
    const double gap = flat ? 1 : std::sqrt(std::max(glm::dot(offset, offset) - range * range, 0.0));
    return Lamp{&light, range < width * gap ? range / (width * gap) : 1, boundless.glare};
}

std::vector<ShadowChoice> choose_lamps(const ViewProxy& view, std::span<const HeldLight* const> lights,
                                       const ShadowSettings& settings) {
    const dvec4 edges = edges_of(view);
    std::vector<Lamp> lamps;
    for (const HeldLight* light : lights) {
        if (const std::optional<Lamp> lamp = weigh(*light, view, edges)) lamps.push_back(*lamp);
    }
    if (lamps.size() > settings.max_lights) {
        std::ranges::nth_element(lamps, lamps.begin() + settings.max_lights, std::greater(), [](const Lamp& lamp) {
            return std::tuple(lamp.coverage, lamp.glare, lamp.light->index);
        });
        lamps.resize(settings.max_lights);
        std::ranges::sort(lamps, {}, [](const Lamp& lamp) { return lamp.light->index; });
    }

    // Sides are powers of two, so that a map outlasts most moves of the camera, and is shared among views.
    const double full_side = cascade_side(view, settings);
    const uint largest_side = std::bit_ceil(whole_side(full_side));
    for (uint limit = largest_side;; limit /= 2) {
        std::vector<ShadowChoice> choices;
        double texels = 0;
        for (const auto& [light, coverage, glare] : lamps) {
            const bool cube = light->data.type != LightType::spot || light->data.outer_cone_radians > widest_flat_cone;
            const uint flat_side = std::min(std::bit_ceil(uint(2 * coverage * full_side)), limit);
            const uint side = std::max(cube ? flat_side / 2 : flat_side, side_granule);
            choices.push_back({light, side, cube ? cube_faces : 1});
            texels += double(side) * side * choices.back().faces;
        }
        if (texels <= lamp_budget * largest_side * largest_side || limit <= side_granule) return choices;
    }
}

}  // namespace

std::vector<ShadowChoice> choose_shadows(const ViewProxy& view, const WorldLights& lights,
                                         const ShadowSettings& settings, bool has_atmosphere) {
    std::span suns = lights.casting_suns;
    if (has_atmosphere && !suns.empty() && (suns.back()->row.flags & light_of_environment))
        suns = suns.first(suns.size() - 1);
    const double share = std::sqrt(full_suns / std::max(double(suns.size()), full_suns));
    const bool fits_scene = settings.fit == ShadowFit::scene && !view.world_bounds.empty();
    const uint side = whole_side((fits_scene ? settings.scene_resolution : cascade_side(view, settings)) * share);
    std::vector<ShadowChoice> choices;
    choices.reserve(suns.size());
    for (const HeldLight* sun : suns) choices.push_back({sun, side, 0, fits_scene});
    std::ranges::copy(choose_lamps(view, lights.casting_lamps, settings), std::back_inserter(choices));
    return choices;
}

}  // namespace oriel
