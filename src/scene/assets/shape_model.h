// Built-in shapes, in the form that loaded models have.
#pragma once

#include "scene/assets/assets.h"

namespace oriel::scene {

/// A model of one node, with the scene file's default material.
std::shared_ptr<const FlatModel> make_mesh_model(std::shared_ptr<const ClusterMesh> mesh, const dvec3& scale = dvec3(1),
                                                 bool has_up_axis = false);

/// Makes a shape's model, whose node is scaled to its size. Shapes that differ in size alone share a mesh, if they are
/// not capsules of different proportions.
std::shared_ptr<ModelAsset> make_shape_model(const ShapeComponent& shape, Detail detail);

/// Throws if the shape has no extent, or next to none. The error begins with `place`.
void check_shape(const ShapeComponent& shape, std::string_view place);

/// Generates a plant or a rock. Equal settings share one model while anything holds it.
std::shared_ptr<const ModelAsset> make_nature_model(const NatureSettings& settings, Detail detail);

}  // namespace oriel::scene
