// Built-in shapes and the scene file's materials, in the form that loaded models have.
#pragma once

#include "scene/components.h"

namespace oriel::scene {

MaterialData make_material(const MaterialComponent& component);

/// A model of one node, with the scene file's default material. The shape's size is the node's scale.
ModelData make_shape_model(const ShapeComponent& shape, std::shared_ptr<const ClusterMesh> unit_mesh);

/// The shape within a cube of side 1.
ClusterMesh make_unit_shape(ShapeType type, uint segments, Detail detail);

}  // namespace oriel::scene
