// The constants of the BRDF, and the features that a shader which lights surfaces may have.
#ifndef ORIEL_RENDER_MATERIAL_BRDF_DATA_H
#define ORIEL_RENDER_MATERIAL_BRDF_DATA_H

#include "base/shared.h"

SHARED_BEGIN

/// The BRDF table has this many texels a side, with the outer ones at 0 and 1. Across: sqrt(n.v). Down: roughness.
const uint brdf_table_side = 32;

/// A mirror would shrink the highlight of a punctual light to nothing.
const float least_punctual_roughness = 0.045f;
/// A smoother sheen is a rim too thin for the table.
const float least_sheen_roughness = 0.1f;

// What the shaders that light surfaces are specialized for.
const uint feature_masked_suns = 1u << 0;  // the first three as in ShadowKinds
const uint feature_other_suns = 1u << 1;
const uint feature_lamps = 1u << 2;
const uint feature_grid = 1u << 3;
const uint feature_lobes = 1u << 4;
const uint feature_probes = 1u << 5;
const uint feature_media = 1u << 6;
const uint feature_water = 1u << 7;           // only for layers
const uint feature_traced_shadows = 1u << 8;  // in place of the first three
const uint feature_light_masks = 1u << 9;
const uint feature_cache = 1u << 10;  // in place of probes

SHARED_END

#endif
