#pragma once

#include <filesystem>

#include "proxy/components/effects.h"

namespace oriel::scene {

/// Checks an entity's billboard, text and document, loads the files that it does not yet hold, and lays them out.
/// Errors begin with `place`, that of the entity.
void load_overlays(Effects& effects, const std::string& place, const std::filesystem::path& confine_to);

/// Around those that stand in the world, however they turn.
Box overlay_bounds(const Effects& effects, const dmat4& world_from_entity);

}  // namespace oriel::scene
