#pragma once

#include "render/core/views.h"
#include "render/scene/gpu_scene.h"

namespace oriel {

/// Copies a view's linear picture to a texture of its size, and makes the mips. Materials read the old picture in the
/// passes before, and the new one in those after. For `overflow`, which may be absent, see OverflowFlag.
void capture(gpu::Graph& graph, const SceneHandles& scene, const ViewRow& view, gpu::Buffer linear,
             const gpu::SharedImage& texture, bool flips, gpu::Buffer overflow);

}  // namespace oriel
