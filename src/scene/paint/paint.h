// Painting on an entity. A stroke changes no asset: it gives the entity materials of its own, whose textures hold it.
#pragma once

#include "scene/paint/brush_stroke.h"
#include "scene/world/node.h"

namespace oriel::scene {

/// Where the triangles of a mesh renderer stand.
struct PaintedPlacement {
    const ModelPose& pose;
    const Copies* copies = nullptr;
    dmat4 world_from_entity{1};
};

/// Returns the mesh renderer with a stroke painted on it, or nothing if the brush reaches no triangle. The stroke's
/// numbers must be in their ranges.
std::optional<MeshRenderer> paint(const MeshRenderer& mesh_renderer, const PaintedPlacement& placement,
                                  const BrushStroke& stroke);

/// The names of the textures that any of its materials has.
std::vector<std::string> paintable_textures(const MeshRenderer& mesh_renderer);

}  // namespace oriel::scene
