// Editing a terrain.
#pragma once

#include "asset/terrain/terrain.h"

namespace oriel {

/// One application of a round brush, in the terrain's local space.
struct TerrainBrush {
    dvec2 center{0};
    double radius = 1;
    double hardness = 0;  // the fraction of the radius within which the brush has its full strength
    double strength = 1;  // from 0 to 1
};

void raise(TerrainData& terrain, const TerrainBrush& brush, float metres);
void flatten(TerrainData& terrain, const TerrainBrush& brush, float height);
void smooth(TerrainData& terrain, const TerrainBrush& brush);

/// Moves a mask, or the painted weight of a layer, toward `value`. Painting a layer takes weight from the other painted
/// layers; painting it to 0 lets the layers' rules decide again. A layer's first stroke makes its paint map, of
/// `map_size` texels. Throws if no mask or layer has the name.
void paint(TerrainData& terrain, std::string_view name, const TerrainBrush& brush, float value, ivec2 map_size);

}  // namespace oriel
