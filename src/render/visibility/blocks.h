// Lists of blocks of pixels, for the passes that most pixels do not need. A subgroup takes a block.
#pragma once

#include "render/visibility/layers.h"

namespace oriel {

/// A dispatch with a subgroup for every block of every view.
gpu::Groups all_blocks(const gpu::Device& device, const ViewSet& views);

/// An empty list of PixelBlocks. It has room for all, and so cannot overflow.
Queue add_block_list(gpu::Graph& graph, const ViewSet& views);

/// Lists the blocks in which some pixel has a layer.
Queue list_layered_blocks(gpu::Graph& graph, const ViewSet& views, const Layers& layers);

}  // namespace oriel
