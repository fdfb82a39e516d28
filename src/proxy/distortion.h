// A view with a distorting lens is drawn as pinhole pictures, from which its own is then taken. One larger picture
// serves a narrow lens, and the faces of a cube serve a wide one.
#pragma once

#include <bit>

#include "proxy/lens_data.h"
#include "proxy/view.h"

namespace oriel {

struct LensDistortion {
    LensShape shape{};
    // The size and the edges of the distorted picture, as in ViewProxy.
    uvec2 size{0};
    dvec4 edges{0};
    std::optional<dvec4> previous_edges;  // of the camera that motion is measured from, if one is given
    // The size and the edges of each pinhole picture. Together they cover every ray of the distorted one.
    uvec2 source_size{0};
    dvec4 source_edges{0};
    uint faces = 1;  // a bit for each face that is drawn; see camera_from_face

    uint face_count() const { return std::popcount(faces); }
};

/// Chooses the pinhole pictures for a perspective view. Throws if the coefficients stretch the picture too far.
LensDistortion plan_distortion(const ViewProxy& view, const LensShape& shape);

/// Returns the view that draws the pinhole picture straight ahead.
inline ViewProxy source_view(ViewProxy view, const LensDistortion& distortion) {
    view.size = distortion.source_size;
    view.edges = distortion.source_edges;
    return view;
}

/// Turns such a view toward one of the faces that are drawn, which are counted from 0.
ViewProxy face_view(ViewProxy source, const LensDistortion& distortion, uint number);

}  // namespace oriel
