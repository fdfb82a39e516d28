// What stands in for an entity whose files cannot be loaded, so that the rest of its scene can be edited and saved.
#pragma once

#include "scene/io/entity_entry.h"
#include "scene/world/mesh_renderer.h"

namespace oriel::scene {

struct Placeholder {
    Entity keys;  // the keys that were left unloaded, with absolute paths
    std::string error;
};

/// Moves the keys that a placeholder leaves unloaded, its geometry and most components, from one entry to another.
void move_file_keys(Entity& from, Entity& to);

/// Returns the magenta box that a placeholder shows.
MeshRenderer placeholder_mesh_renderer();

}  // namespace oriel::scene
