#pragma once

#include <oriel/vulkan.h>

#include "render/host/user_pass.h"

namespace oriel::inline v1 {

/// The passes that the host has added to an engine. It belongs to the game thread; each frame takes a copy.
class CustomPasses {
public:
    void add(CustomPass pass);
    void remove(std::string_view name);

    /// The passes of views with these settings; null if there are none.
    std::shared_ptr<const UserPassList> for_views_with(const Settings& settings) const;

private:
    std::vector<std::shared_ptr<const CustomPass>> entries_;
};

}  // namespace oriel::inline v1
