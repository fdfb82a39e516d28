// The materials of plants and rocks. Each is made when first needed, and shared while anything uses it.
#pragma once

#include "asset/generate/nature/canvas.h"
#include "asset/generate/nature/nature.h"

namespace oriel::nature {

using SharedMaterial = std::shared_ptr<const MaterialData>;

/// All of them read how open a vertex is to the sky from the first of its second texture coordinates.
SharedMaterial bark_material(NatureType type);
SharedMaterial leaf_material(NatureType type);
/// Opaque. A blade's u picks its hue, from lush to dry, and v runs from its foot to its tip.
SharedMaterial blade_material();
/// A round leaf that fills the texture.
SharedMaterial pad_material();
SharedMaterial petal_material(vec3 color);
SharedMaterial stone_material();

/// It tiles, and is twice as long as it is wide.
Canvas paint_bark(NatureType type);
/// A leafy twig from (0, 0) to (1, 1). A fern's frond runs from (0.5, 0) to (0.5, 1).
Canvas paint_spray(NatureType type);

}  // namespace oriel::nature
