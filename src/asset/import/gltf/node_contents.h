// Reading a node's transform, instances, camera and light.
#pragma once

#include "asset/import/gltf/document.h"
#include "asset/model/model.h"

namespace oriel::gltf {

dmat4 read_node_transform(const JsonCursor& node);
NodeTrs read_node_trs(const JsonCursor& node);

/// Reads the transforms of EXT_mesh_gpu_instancing. Returns nothing if the node does not use that extension.
std::optional<std::vector<dmat4>> read_copies(Document& document, const JsonCursor& node);

Lens read_camera(Document& document, const JsonCursor& camera);
LightData read_light(const JsonCursor& light);

}  // namespace oriel::gltf
