// What splines and the mask images of layers make of a terrain. The terrain itself keeps only what was sculpted and
// painted, so that it springs back when a spline moves.
#pragma once

#include <optional>
#include <vector>

#include "asset/terrain/terrain.h"
#include "scene/world/landform.h"

namespace oriel::scene {

/// The weights that the mask images give, in the layout of TerrainData::weights.
using LayerMasks = std::vector<std::optional<Grid<uint>>>;

/// The splines that flatten or paint some of a terrain at `origin`.
PlacedSplines splines_over(const PlacedSplines& splines, const TerrainData& terrain, const dvec3& origin);

/// Brings a terrain's heights to those of the splines that flatten, each in turn.
void flatten_along(const PlacedSplines& splines, const dvec3& origin, TerrainData& terrain);

/// Fills what is not painted with the masks' weights.
void underlay(const LayerMasks& masks, TerrainData& terrain);

/// Lays the splines' paint over a terrain's own. New maps get `map_size` texels.
void paint_along(const PlacedSplines& splines, const dvec3& origin, ivec2 map_size, TerrainData& terrain);

}  // namespace oriel::scene
