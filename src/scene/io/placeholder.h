// What stands in for an entity whose files cannot be loaded, so that the rest of its scene can be edited and saved.
#pragma once

#include "scene/io/scene_file.h"
#include "scene/world/mesh_renderer.h"

namespace oriel::scene {

struct Placeholder {
    Entity keys;  // those that may name files, with absolute paths
    std::string error;
};

/// Moves those keys from one entity to another.
void move_file_keys(Entity& from, Entity& to);

/// A box that nobody takes for a model.
MeshRenderer placeholder_mesh_renderer();

}  // namespace oriel::scene
