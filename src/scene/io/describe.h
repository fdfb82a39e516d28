// From a world to the entries of a scene file.
#pragma once

#include "scene/io/saved_files.h"
#include "scene/io/scene_file.h"
#include "scene/world/entity_snapshot.h"

namespace oriel::scene {

/// Returns the scene file's entry for an entity, without its children. A nested scene must have no item placed: see
/// `take_packed_snapshot`. Errors name `label`.
Entity describe_entity(const EntitySnapshot& snapshot, const std::string& label, SavedFiles& files);

/// Returns a world's settings and environment, as a scene file without entities.
SceneFile describe_surroundings(const World& world, SavedFiles& files);

}  // namespace oriel::scene
