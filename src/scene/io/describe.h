// From a world to the entries of a scene file.
#pragma once

#include "scene/io/saved_files.h"
#include "scene/io/scene_file.h"
#include "scene/world/entity_snapshot.h"

namespace oriel::scene {

/// Without children. Errors name `label`.
Entity describe_entity(const EntitySnapshot& snapshot, const std::string& label, SavedFiles& files);

/// Without entities.
SceneFile describe_surroundings(const World& world, SavedFiles& files);

}  // namespace oriel::scene
