// Height queries: the surfaces straight below or above many points. Each answer depends on its point alone, so areas
// have no seams.
#pragma once

#include <array>

#include "scene/query/maps/band.h"
#include "scene/query/maps/ground.h"

namespace oriel::scene {

/// The surface at each point.
struct Surfaces {
    std::vector<double> heights;  // infinite where there is none
    std::vector<vec3> normals;    // on the viewer's side
    std::vector<vec3> colors;     // empty unless asked for

    bool found(std::size_t point) const { return std::abs(heights[point]) < std::numeric_limits<double>::infinity(); }
};

struct HeightQuery {
    std::span<const double> x;
    std::span<const double> z;
    Band band;
    bool colors = false;

    /// True if a surface at this height lies in the band, and hides the one found so far.
    bool prefers(double height, double so_far) const {
        if ((band.min && height < *band.min) || (band.max && height > *band.max)) return false;
        return band.look == Looking::down ? height > so_far : height < so_far;
    }
};

Surfaces query_heights(std::span<const PlacedTerrain> terrains, std::span<const GroundMesh> meshes,
                       const HeightQuery& request);

/// The part of `query_heights` that tests meshes: their front faces, without what an alpha test cuts out.
void query_mesh_heights(std::span<const GroundMesh> meshes, const HeightQuery& request, Surfaces& surfaces);

/// Puts water in place of the ground below it, and leaves no surface where the ground is higher.
void flood(Surfaces& surfaces, std::size_t point, double level);

/// One point among some surfaces.
struct SurfacePlace {
    const Surfaces& surfaces;
    std::size_t point;
};

/// Returns 1 if a point is on an edge and otherwise 0, and its mean curvature: half the divergence of the normal, taken
/// on its own side of edges. Its neighbours lie `step` away toward -X, +X, -Z and +Z.
vec2 contour_at(const SurfacePlace& here, const std::array<SurfacePlace, 4>& neighbours, const dvec2& step);

/// Whether the surface ends or jumps between two points, of which the first has one and the second lies `step` away.
/// A jump is what the slopes at both ends leave unexplained, if that exceeds the step's length.
bool is_edge(const Surfaces& here, std::size_t point, const Surfaces& there, std::size_t neighbour, const dvec2& step);

}  // namespace oriel::scene
