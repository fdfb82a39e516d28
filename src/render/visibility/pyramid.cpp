#include "render/visibility/pyramid.h"

#include "render/visibility/visibility_data.h"
#include "shaders/depth_pyramid.h"

namespace oriel {
namespace {

uint level_texels(ivec2 size, int level) {
    return pyramid_row_texels(size.x, level) * divide_up(size.y, 1 << level);
}

}  // namespace

std::uint64_t pyramid_bytes(uvec2 view_size) {
    std::uint64_t texels = 0;
    for (int level = 0; level < int(pyramid_max_levels); ++level) texels += level_texels(view_size, level);
    return texels * sizeof(float);
}

Pyramid open_pyramid(gpu::Graph& graph, const ViewSet& views, gpu::SharedBuffer& storage) {
    std::vector<uint> words;
    uint texel_count = 0;
    uint view_count = 0;
    for (const ViewRow& view : views.rows) {
        if (view.flags & view_without_pyramid) break;
        ++view_count;
        for (int level = 0; level < int(pyramid_max_levels); ++level) {
            words.push_back(texel_count);
            texel_count += level_texels(view.size, level);
        }
    }
    const size_t level_bytes = words.size() * sizeof(uint);
    words.resize(words.size() + view_count);
    const gpu::Buffer table = graph.upload("pyramid.levels", words);

    if (!storage) {
        storage = std::make_shared<gpu::BufferResource>(graph.device(), texel_count * sizeof(float));
        graph.fill("pyramid.clear", graph.import(storage), 0);
    }
    return {graph.import(storage), table.slice(0, level_bytes), table.slice(level_bytes, table.size - level_bytes),
            view_count};
}

void build_pyramid(gpu::Graph& graph, const std::string& name, const ViewSet& views, gpu::Buffer depths,
                   uint words_per_pixel, const Pyramid& pyramid) {
    constexpr uint pixels_per_thread = 4;  // each way
    const gpu::Threads threads{uvec3(divide_up(views.largest, uvec2(pixels_per_thread)), pyramid.view_count)};
    graph.compute(name, shaders::depth_pyramid, threads, [=, table = views.table](gpu::Pass& pass) {
        return PyramidParameters{.views = pass.read(table),
                                 .depths = pass.read(depths),
                                 .pyramid = pass.write(pyramid.texels),
                                 .pyramid_levels = pass.read(pyramid.levels),
                                 .groups_done = pass.modify(pyramid.groups_done),
                                 .words_per_pixel = words_per_pixel};
    });
}

}  // namespace oriel
