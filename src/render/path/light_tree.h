#pragma once

#include <span>
#include <vector>

#include "render/path/light_tree_data.h"

namespace oriel {

/// Builds the tree over its leaves. Its shape does not depend on their order, or on their items.
std::vector<LightNode> build_light_tree(std::vector<LightNode> leaves);

/// Fits the inner nodes to leaves that have changed. Their bounds are looser than those of a new tree.
void refit_light_tree(std::span<LightNode> nodes);

}  // namespace oriel
