#pragma once

#include "engine/frame/frame_order.h"
#include "scene/post/post_files.h"

namespace oriel::inline v1 {

/// Gives each view the post settings of the place where its camera stands, and what their files hold.
class PostStyles {
public:
    /// Replaces the styles of an order that `add_views` has filled in, and returns the settings of the new ones.
    std::vector<Settings> restyle(FrameOrder& order, std::span<const View> views, std::span<const Settings> styles);

private:
    std::map<std::pair<std::filesystem::path, bool>, scene::PostFiles> files_;  // by how they were made
};

}  // namespace oriel::inline v1
