#pragma once

#include <memory>
#include <span>

#include "asset/paint/paint_mesh.h"

namespace oriel {

/// Where the UV islands of some meshes lie in a texture. A texel of an island or of its rim gets its paint from the
/// surface. Any other gets the paint of the nearest such texel, so that no mip shows a border.
struct PaintLayout {
    PaintLayout(ivec2 size, const Sampler& sampler, std::span<const std::shared_ptr<const PaintMesh>> meshes);

    /// The index of a texel that may lie beyond the texture's edges.
    uint index_of(ivec2 texel) const {
        return uint(wrap_texel(texel.y, size.y, wrap.y) * size.x + wrap_texel(texel.x, size.x, wrap.x));
    }
    ivec2 tile_counts() const { return divide_up(size, ivec2(paint_tile_side)); }
    uint tile_of(uint index) const {
        return index / size.x / paint_tile_side * tile_counts().x + index % size.x / paint_tile_side;
    }

    ivec2 size;
    uvec2 wrap;
    /// For each texel, the index of the one whose paint it gets, with `texel_is_outside` unless it is in an island.
    std::vector<uint> sources;
    /// For each tile, the tiles that have a source in it.
    std::vector<std::vector<uint>> fed_tiles;
};

}  // namespace oriel
