// Between a nested scene's keys and its record.
#pragma once

#include <string>

#include "scene/io/entity_loader.h"
#include "scene/io/saved_files.h"
#include "scene/nest/nest.h"

namespace oriel::scene {

/// Returns a record that has no prefab with its file read, and with its changes as edits of that. It touches no world.
Nest open_nest(Nest nest, EntityLoader& loader);

/// Fills in the keys of a record with no item placed. Errors name `label`.
void describe_nest(const Nest& nest, const std::string& label, SavedFiles& files, Entity& entry);

}  // namespace oriel::scene
