// Editing a terrain.
#pragma once

#include "asset/terrain/terrain.h"

namespace oriel {

/// A round dab, in the terrain's own space.
struct TerrainBrush {
    dvec2 center{0};
    double radius = 1;
    double hardness = 0;  // the share of the radius in which it has its full strength
    double strength = 1;  // from 0 to 1
};

void raise(TerrainData& terrain, const TerrainBrush& brush, float metres);
void flatten(TerrainData& terrain, const TerrainBrush& brush, float height);
void smooth(TerrainData& terrain, const TerrainBrush& brush);

/// Moves a mask toward `value`, or the painted weight of a layer. Painting a layer takes from the others that are
/// painted; at 0, it gives the place back to the rules. A first stroke makes a layer's map, of `map_size` texels.
/// Throws if nothing has the name.
void paint(TerrainData& terrain, std::string_view name, const TerrainBrush& brush, float value, ivec2 map_size);

}  // namespace oriel
