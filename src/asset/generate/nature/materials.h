// The materials of plants and rocks. Each is made when first needed, and shared while anything uses it.
#pragma once

#include "asset/generate/nature/nature.h"
#include "asset/generate/nature/procedural_texture.h"

namespace oriel::nature {

using SharedMaterial = std::shared_ptr<const MaterialData>;

/// Every one of these materials reads a vertex's ambient occlusion from the u of its second texture coordinates.
SharedMaterial bark_material(NatureType type);
SharedMaterial leaf_material(NatureType type);
/// Returns the opaque material of blades of grass. u picks the hue, from lush to dry, and v runs from foot to tip.
SharedMaterial blade_material();
/// Returns the material of a lily pad: a round leaf that fills the texture.
SharedMaterial pad_material();
SharedMaterial petal_material(vec3 color);
SharedMaterial stone_material();

/// Paints bark that tiles, and is twice as long as it is wide.
ProceduralTexture paint_bark(NatureType type);
/// Paints a leafy twig from (0, 0) to (1, 1), or a fern's frond from (0.5, 0) to (0.5, 1).
ProceduralTexture paint_spray(NatureType type);

}  // namespace oriel::nature
