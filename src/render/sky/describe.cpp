#include "render/sky/describe.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"

namespace oriel {
namespace {

/// Every froxel tries each of them.
constexpr uint max_fog_volumes = 512;

/// A fog volume in the space around an eye.
struct PlacedFog {
    const FogVolume& fog;
    dmat4 eye_from_unit;
    double ahead;  // of its centre, along the view's axis
    double reach;  // from there, along that axis
};

/// The fog volumes that are neither flat nor wholly behind the eye.
std::vector<PlacedFog> place_fog(const ViewRow& view, const EffectStore::List& effects) {
    std::vector<PlacedFog> placed;
    const dvec3 forward = view.forward;
    for (const auto& [place, own] : effects) {
        const auto* fog = own.proxy.get<FogVolume>();
        if (!fog || fog->density == 0 || !passes_mask(view.flags, own.visibility_layers)) continue;
        dmat4 transform = own.world_from_entity;
        for (int axis = 0; axis < 3; ++axis) transform[axis] *= fog->size[axis] / 2.0;
        transform[3] -= dvec4(eye_of(view), 0);
        const double ahead = glm::dot(dvec3(transform[3]), forward);
        const double reach = glm::dot(glm::abs(forward * dmat3(transform)), dvec3(1));
        if (ahead + reach > 0 && std::abs(glm::determinant(dmat3(transform))) > 1e-30) {
            placed.push_back({*fog, transform, ahead, reach});
        }
    }
    return placed;
}

}  // namespace

const HeldLight* find_sun(const WorldLights& lights) {
    const HeldLight* sun = nullptr;
    const auto strength = [](const HeldLight* light) { return light ? glm::dot(light->row.intensity, vec3(1)) : 0; };
    for (const HeldLight* light : lights.ordered) {
        if (light->data.type != LightType::directional || (light->row.flags & light_of_environment)) break;
        if (strength(light) > strength(sun)) sun = light;
    }
    return sun;
}

// The Earth's, from table 1 of Hillaire 2020.
Atmosphere describe_atmosphere(const AtmosphereSettings& settings) {
    return {.air_scattering = vec3(5.802e-3f, 13.558e-3f, 33.1e-3f) * settings.air,
            .haze_scattering = 3.996e-3f * settings.haze,
            .ozone_absorption = vec3(0.650e-3f, 1.881e-3f, 0.085e-3f) * settings.ozone,
            .haze_extinction = 4.44e-3f * settings.haze,
            .ground_color = settings.ground_color,
            .haze_anisotropy = settings.haze_anisotropy};
}

// In steps that move the horizon by about a sixtieth of a degree, so that neighbouring views share a sky.
float altitude_of(const AtmosphereSettings& settings, double y) {
    const double metres = std::clamp(settings.altitude + y, 1.0, atmosphere_height * 990.0);
    const double root = std::round(std::sqrt(metres) * 2) / 2;
    return float(root * root / 1000);
}

CloudLayer describe_clouds(const CloudSettings& settings, const dvec3& eye, double seconds, double step) {
    // Roberts's sequence spreads the seeds evenly over the pattern.
    const dvec2 start = glm::fract(double(settings.seed) * dvec2(0.7548776662466927, 0.5698402909980532));
    dvec3 place = eye - dvec3(settings.wind.x * seconds, settings.height, settings.wind.y * seconds);
    if (step > 0) place = glm::round(place / step) * step;
    return {.origin = glm::fract(start + dvec2(place.x, place.z) / (double(cloud_period) * settings.size)),
            .base = float(-place.y),
            .thickness = settings.thickness,
            .size = settings.size,
            .coverage = settings.coverage,
            .density = settings.density,
            .shadows = settings.shadows,
            .steps = settings.steps};
}

double fog_reach(const FogSettings& settings, const ViewRow& view, const EffectStore::List& effects) {
    if (!settings.enabled) return 0;
    // Little comes through an optical depth of 3. From above the fog, the way down to it counts too.
    const double above = settings.falloff > 0 ? std::max(eye_of(view).y - settings.height, 0.0) : 0;
    double reach = settings.density > 0 ? std::min(3 / double(settings.density) + 4 * above, 2e4) : 0;
    for (const PlacedFog& placed : place_fog(view, effects)) reach = std::max(reach, placed.ahead + placed.reach);
    return reach > 0 && settings.distance > 0 ? settings.distance : std::min(reach, 1e9);
}

Fog describe_fog(const FogSettings& settings, const ViewRow& view, double seconds, const EffectStore::List& effects,
                 std::vector<FogVolumeRow>& volumes) {
    const dvec3 blown = eye_of(view) - dvec3(settings.wind.x, 0, settings.wind.y) * seconds;
    Fog fog{.color = settings.color,
            .density = settings.density,
            .origin = glm::mod(blown / double(settings.patch_size), double(fog_period)),
            .height = float(settings.height - eye_of(view).y),
            .falloff = settings.falloff,
            .anisotropy = settings.anisotropy,
            .ambient = settings.ambient,
            .patchiness = settings.patchiness,
            .patch_size = settings.patch_size,
            .reach = float(fog_reach(settings, view, effects)),
            .first_volume = uint(volumes.size())};
    for (const auto& [own, eye_from_unit, ahead, reach] : place_fog(view, effects)) {
        if (ahead - reach >= fog.reach) continue;
        const dmat4 rows = glm::transpose(glm::inverse(eye_from_unit));
        volumes.push_back({rows[0], rows[1], rows[2], own.color, own.density, own.emission, own.softness,
                           own.shape == FogShape::ellipsoid});
        ++fog.volume_count;
    }
    if (fog.volume_count > max_fog_volumes) {
        fail("a view has {} fog volumes ahead of it, but the limit is {}; merge some, or lower fog.distance",
             fog.volume_count, max_fog_volumes);
    }
    return fog;
}

}  // namespace oriel
