// Rewrites the entities of earlier scene file formats so that they look the same in today's format.
#pragma once

#include "scene/io/entity_entry.h"
#include "scene/io/load_materials.h"

namespace oriel::scene {

/// In format 1, a shape's size multiplied the thickness of its glass. Returns whether anything was changed.
bool migrate_from_format_1(Entity& entry, MaterialLoader& materials);

}  // namespace oriel::scene
