#pragma once

#include "render/frame/renderer.h"
#include "render/visibility/history.h"

namespace oriel {

/// Views of one frame that share their dispatches.
struct ViewGroup {
    RenderSettings settings;
    const UserPassList* passes = nullptr;
    const PostAssets* post = nullptr;
    bool captures = false;
    bool distorts = false;
    std::vector<uint> members;  // places in the request; the lists below have an entry for each
    std::vector<ViewProxy> views;
    std::vector<const ViewExtras*> extras;
    std::vector<ViewKey> keys;
};

/// Joins the views of one style, unless their sizes differ so much that they are cheaper apart. Captures come first.
std::vector<ViewGroup> group_views(const FrameRequest& request);

/// Some of a group's views.
ViewGroup part_of(const ViewGroup& group, std::size_t first, std::size_t count);

}  // namespace oriel
