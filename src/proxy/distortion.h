// OpenCV's lens distortion. A distorted view is drawn as a larger pinhole picture, from which its own is then taken.
#pragma once

#include "proxy/view.h"

namespace oriel {

struct LensDistortion {
    dvec3 radial{0};
    dvec2 tangential{0};
    // The size and the edges of the distorted picture, as in ViewProxy.
    uvec2 size{0};
    dvec4 edges{0};
    std::optional<dvec4> previous_edges;  // of the camera that motion is measured from, if one is given
    // The size and the edges of the pinhole picture, which covers every ray of the distorted one and is nowhere
    // coarser.
    uvec2 source_size{0};
    dvec4 source_edges{0};
};

/// Chooses the pinhole picture for a perspective view. Throws if the coefficients fold the picture over, or stretch it
/// too far.
LensDistortion plan_distortion(const ViewProxy& view, const dvec3& radial, const dvec2& tangential);

/// Returns the view that draws the pinhole picture.
inline ViewProxy source_view(ViewProxy view, const LensDistortion& distortion) {
    view.size = distortion.source_size;
    view.edges = distortion.source_edges;
    return view;
}

}  // namespace oriel
