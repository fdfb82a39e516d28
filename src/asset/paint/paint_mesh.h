// The triangles that strokes paint through, and the texels that they cover.
#pragma once

#include <functional>
#include <vector>

#include "asset/model/material.h"
#include "asset/model/mesh.h"
#include "asset/paint/paint_data.h"

namespace oriel {

/// The source triangles of a mesh, with their places in one texture.
class PaintMesh {
public:
    explicit PaintMesh(std::vector<PaintTriangle> triangles);

    const std::vector<PaintTriangle>& triangles() const { return triangles_; }
    /// About how many texels it takes to visit all the triangles. It is not finite if they lie too far out.
    double texel_visits() const { return texel_visits_; }
    /// Returns the triangles that reach into the unit sphere of another space, with their corners in that space.
    std::vector<PaintTriangle> within_brush(const dmat4& brush_from_mesh) const;

private:
    std::vector<PaintTriangle> triangles_;
    std::vector<Box> runs_;  // around consecutive triangles
    double texel_visits_ = 0;
};

/// True if a box reaches into the unit sphere of another space.
bool reaches_brush(const Box& box, const dmat4& brush_from_box);

/// Returns a mesh's source triangles, in the order of its clusters, as a slot maps them to a texture of this size. It
/// returns none if the mesh lacks the slot's texture coordinates.
std::vector<PaintTriangle> map_triangles(const ClusterMesh& mesh, const TextureSlot& slot, uvec2 size);

/// Calls `visit` with the first texel of each block that may hold a texel of a triangle or of its rim. It skips any
/// region for which `is_wanted` is false. That is given the triangle's point that lies nearest to the region's centre,
/// and the region's radius in texels.
void for_each_block(const PaintTriangle& triangle, const std::function<bool(const vec3&, float)>& is_wanted,
                    const std::function<void(ivec2)>& visit);

}  // namespace oriel
