// The cameras of shadow maps.
#pragma once

#include "render/shadow/choice.h"
#include "render/shadow/shadow_data.h"

namespace oriel {

/// `first_word` is that of its maps in the atlas.
LightShadow describe_shadow(const ShadowChoice& choice, uint first_word);

/// Adds a row for each face of a point or spot light.
void add_lamp_views(std::vector<ViewRow>& rows, WorldId world, const HeldLight& light, const LightShadow& shadow);

/// Adds a row for each cascade, which fit_cascades.comp completes from the result.
CascadeFit add_cascade_views(std::vector<ViewRow>& rows, const ViewProxy& view, const LightShadow& shadow);

/// Completes the shadow of a sun that has one map of the view's world, and returns that map's row. Unless `reach` is 0,
/// the map ends that far from the world's origin.
ViewRow fit_to_scene(LightShadow& shadow, const ViewProxy& view, double reach);

DepthHistogram histogram_of(const ViewProxy& view);

}  // namespace oriel
