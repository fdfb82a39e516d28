// From a world to the entries of a scene file.
#pragma once

#include "scene/parts.h"
#include "scene/saved_files.h"
#include "scene/scene_file.h"

namespace oriel::scene {

/// Without children. Errors name `label`.
Entity describe_entity(const Parts& parts, const std::string& label, SavedFiles& files);

/// Without entities.
SceneFile describe_surroundings(const World& world, SavedFiles& files);

}  // namespace oriel::scene
