#pragma once

#include <cmath>

#include "proxy/commands.h"

namespace oriel {

/// The most pixels along either side of a view: the rasterizer's guard band.
constexpr uint max_view_size = 16384;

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
};

/// As ViewProxy::edges, for any view; in an orthographic one, at every distance.
inline dvec4 edges_of(const ViewProxy& view) {
    const double top = view.lens.orthographic ? view.lens.height / 2 : std::tan(view.lens.vertical_fov_radians / 2);
    const double right = top * view.size.x / view.size.y;
    return view.edges.value_or(dvec4(-right, right, -top, top));
}

}  // namespace oriel
