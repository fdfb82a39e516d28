// What putting a file into the scene means, for each kind of file.
#pragma once

#include "editor/asset_files.h"
#include "editor/workspace.h"

namespace oriel::editor {

/// A place in the scene for something new.
struct Spot {
    Vec3 position;
    Vec3 normal{0, 1, 0};
    std::optional<Entity> entity;  ///< What the user pointed at, if anything.
};

/// Adds a model or a scene, and sets a sky. An image or a graph goes into the material of the model or shape that is
/// pointed at. Elsewhere an image becomes a decal, and a graph a sphere. Each is one step to undo.
void place_asset(Workspace& workspace, const fs::path& file, const Spot& spot);

}  // namespace oriel::editor
