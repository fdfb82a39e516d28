// What a node can hold besides a mesh.
#pragma once

#include "asset/import/gltf/document.h"
#include "asset/model/model.h"

namespace oriel::gltf {

dmat4 read_node_transform(const JsonCursor& node);
NodeParts read_node_parts(const JsonCursor& node);

/// The transforms of EXT_mesh_gpu_instancing; nothing if the node does not use it.
std::optional<std::vector<dmat4>> read_copies(Document& document, const JsonCursor& node);

Lens read_camera(Document& document, const JsonCursor& camera);
LightData read_light(const JsonCursor& light);

}  // namespace oriel::gltf
