#pragma once

#include <vector>

#include "render/path/light_tree_data.h"

namespace oriel {

/// Builds the tree over its leaves. Its shape does not depend on their order, or on their items.
std::vector<LightNode> build_light_tree(std::vector<LightNode> leaves);

}  // namespace oriel
