#pragma once

#include <list>

#include "gpu/resources.h"
#include "proxy/view.h"

namespace oriel {

/// What occlusion culling remembers of a list of views. It only saves work: the picture is the same whatever it holds.
struct VisibilityHistory {
    gpu::SharedBuffer pyramid;
    std::vector<ViewProxy> views;  // as they stood when it was built
    uint idle_frames = 0;
};

/// The histories of the last few frames, so that lists of views that take turns each keep their own.
class VisibilityHistories {
public:
    /// That of views with the same sizes and worlds, or else a new one.
    VisibilityHistory& of(std::span<const ViewProxy> views);
    void end_frame();

private:
    std::list<VisibilityHistory> histories_;
};

}  // namespace oriel
