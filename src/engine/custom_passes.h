#pragma once

#include <oriel/vulkan.h>

#include <map>

#include "render/host/user_pass.h"

namespace oriel::inline v1 {

/// The chosen entities of each pass that has any, by the pass's name.
using EntityChoices = std::map<std::string, std::vector<Entity>>;

/// The passes that the host has added to an engine. It belongs to the game thread; each frame takes a copy.
class CustomPasses {
public:
    void add(CustomPass pass);
    void remove(std::string_view name);

    /// The passes of views with these settings; null if there are none.
    std::shared_ptr<const UserPassList> for_views_with(const Settings& settings) const;
    /// The labels that any of them reads. Chosen entities count as ids.
    OutputSet labels_read() const;
    /// Asks the host which entities its passes draw in the next frame.
    EntityChoices choose_entities() const;

private:
    std::vector<std::shared_ptr<const CustomPass>> entries_;
};

}  // namespace oriel::inline v1
