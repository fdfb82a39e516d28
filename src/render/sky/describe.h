// From settings and entities to the numbers that the air's shaders go by.
#pragma once

#include "proxy/settings/media_settings.h"
#include "render/light/light_store.h"
#include "render/scene/effect_store.h"
#include "render/sky/media_data.h"

namespace oriel {

inline dvec3 eye_of(const ViewRow& view) {
    return dvec3(view.origin_high) + dvec3(view.origin_low);
}

/// The brightest directional light; null if there is none.
const HeldLight* find_sun(const WorldLights& lights);

/// Without its tables.
Atmosphere describe_atmosphere(const AtmosphereSettings& settings);

/// In kilometres, within the atmosphere.
float altitude_of(const AtmosphereSettings& settings, double y);

/// Without their noise. `step` rounds the eye's place among them, in metres; 0 does not.
CloudLayer describe_clouds(const CloudSettings& settings, const dvec3& eye, double seconds, double step = 0);

/// How far ahead of a view its froxels end; 0 if it has no fog.
double fog_reach(const FogSettings& settings, const ViewRow& view, const EffectStore::List& effects);

/// Adds the view's volumes to `volumes`.
Fog describe_fog(const FogSettings& settings, const ViewRow& view, double seconds, const EffectStore::List& effects,
                 std::vector<FogVolumeRow>& volumes);

}  // namespace oriel
