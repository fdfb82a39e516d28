// Sorts the views of a frame into groups.
#pragma once

#include "render/frame/frame_request.h"

namespace oriel {

/// A group of views with the settings that they share. A pass is given the group and its own settings alone.
struct FrameGroup : ViewGroup {
    RenderSettings settings;
};

/// Joins the views of one style, unless their sizes differ so much that they are cheaper apart. Captures come first.
std::vector<FrameGroup> group_views(const FrameRequest& request);

/// The views of a group several times over, each time for another sample.
FrameGroup repeated(const FrameGroup& group, uint count);
/// Some of a group's views.
FrameGroup part_of(const FrameGroup& group, std::size_t first, std::size_t count);

}  // namespace oriel
