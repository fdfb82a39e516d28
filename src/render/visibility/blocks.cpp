#include "render/visibility/blocks.h"

#include "shaders/list_layered_blocks.h"

namespace oriel {
namespace {

/// Across and down the largest view.
uvec2 count_blocks(const gpu::Device& device, const ViewSet& views) {
    return divide_up(views.largest, gpu::lane_block(device.adapter().subgroup_size));
}

}  // namespace

gpu::Groups all_blocks(const gpu::Device& device, const ViewSet& views) {
    return {uvec3(divide_up(count_blocks(device, views), uvec2(gpu::subgroups_per_group, 1)), views.count())};
}

Queue add_block_list(gpu::Graph& graph, const ViewSet& views) {
    const uvec2 blocks = count_blocks(graph.device(), views);
    const uint capacity = blocks.x * blocks.y * views.count();
    return add_bounded_queue(graph, "blocks.clear", {sizeof(PixelBlock), capacity, gpu::subgroups_per_group});
}

Queue list_layered_blocks(gpu::Graph& graph, const ViewSet& views, const Layers& layers) {
    const Queue blocks = add_block_list(graph, views);
    const uvec2 count = count_blocks(graph.device(), views);
    const uvec2 group = gpu::lane_block(graph.device().adapter().subgroup_size) * uvec2(1, gpu::subgroups_per_group);
    graph.compute("layers.list", shaders::list_layered_blocks,
                  gpu::Groups{uvec3(divide_up(count, group), views.count())},
                  [=, table = views.table](gpu::Pass& pass) {
                      return ListBlocksParameters{pass.read(table), pass.read(layers.counts), blocks.append(pass)};
                  });
    return blocks;
}

}  // namespace oriel
