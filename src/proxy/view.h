#pragma once

#include <cmath>

#include "proxy/commands.h"
#include "proxy/replica_data.h"

namespace oriel {

/// The most pixels along either side of a view: the rasterizer's guard band.
constexpr uint max_view_size = 16384;

// A cut is one choice of terrain chunks. The views of a real-time frame share cut 0. In a still, each view has its own
// cut, so that its picture does not depend on the others, and the reflection probes share one.
constexpr uint probe_cut = 1;
constexpr uint first_view_cut = 2;

/// A camera in a world.
struct ViewProxy {
    WorldId world{};
    uvec2 size{0};
    dvec3 eye{0};
    dmat3 world_from_view{1};  // a rotation
    Lens lens;
    // Where the left, right, bottom and top edges lie one metre ahead. If set, it replaces the lens's field of view.
    std::optional<dvec4> edges;
    Box world_bounds;  // empty if they are not known
    uint cut = 0;
    bool has_exact_meshes = false;        // the view draws the source triangles of everything but scatter
    uint replica = no_replica;            // whose own instances it sees, beside those of its world
    uint visibility_mask = ~0u;           // the layers that it shows
    std::optional<WorldId> own_lighting;  // holds the lights and the environment of that replica, if they differ
    bool is_z_up = false;                 // as its world is

    WorldId lighting() const { return own_lighting.value_or(world); }
};

/// Returns the edges of any view, as in ViewProxy::edges. Those of an orthographic view hold at every distance.
inline dvec4 edges_of(const ViewProxy& view) {
    const double top = view.lens.orthographic ? view.lens.height / 2 : std::tan(view.lens.vertical_fov_radians / 2);
    const double right = top * view.size.x / view.size.y;
    return view.edges.value_or(dvec4(-right, right, -top, top));
}

}  // namespace oriel
