#include "render/output/readback.h"

#include "base/parallel.h"
#include "render/output/block_pool.h"
#include "shaders/pack_views.h"

namespace oriel {
namespace {

constexpr PerOutput<const char*> pass_names = {"read.display", "read.linear", "read.depth",  "read.normal",
                                               "read.ids",     "read.motion", "read.classes"};

void pack(gpu::Graph& graph, const FinishedPictures& pictures, const std::vector<uint>& places, uint output,
          gpu::Buffer target) {
    gpu::Threads threads = pictures.pixels();
    threads.count.x *= output_words[output];
    graph.compute(pass_names[output], shaders::pack_views, threads,
                  [=, layouts = graph.upload("layouts", pictures.layouts), table = graph.upload("places", places),
                   source = pictures.buffers[output]](gpu::Pass& pass) {
                      return PackParameters{pass.read(layouts), pass.read(table), pass.read(source),
                                            pass.modify(target), output_words[output]};
                  });
}

std::byte* make_room(ViewPictures& view, uint output, std::size_t bytes) {
    const auto room = [&](auto& picture) {
        picture.resize(bytes / sizeof(picture[0]));
        return reinterpret_cast<std::byte*>(picture.data());
    };
    if (output == picture_display) return room(view.display);
    if (output == picture_ids || output == picture_classes)
        return room(output == picture_ids ? view.ids : view.classes);
    const PerOutput<std::vector<float>*> floats = {nullptr,      &view.linear, &view.depth,
                                                   &view.normal, nullptr,      &view.motion};
    return room(*floats[output]);
}

}  // namespace

Readback::Readback(gpu::Graph& graph, FinishedPictures pictures, const std::vector<uint>& places,
                   const PerOutput<std::shared_ptr<BatchBlock>>& blocks) {
    for (uint output = 0; output < downloads_.size(); ++output) {
        if (!pictures.buffers[output]) continue;
        if (blocks[output] && blocks[output]->target()) {
            pack(graph, pictures, places, output, graph.import(blocks[output]->target()));
        } else {
            downloads_[output] = graph.download(pass_names[output], pictures.buffers[output]);
        }
    }
    layouts_ = std::move(pictures.layouts);
}

void Readback::collect(std::span<const uint> places, RenderedFrame& result) const {
    for (uint output = 0; output < downloads_.size(); ++output) {
        if (!downloads_[output]) continue;
        const std::byte* source = downloads_[output].read<std::byte>().data();
        const std::size_t pixel_bytes = output_words[output] * sizeof(uint);
        parallel_for(layouts_.size(), [&](std::size_t index) {
            const auto [size, first_pixel, row_pitch] = layouts_[index];
            const std::size_t row_bytes = size.x * pixel_bytes;
            std::byte* target = result.blocks[output]
                                    ? result.blocks[output]->data() + places[index] * row_bytes * size.y
                                    : make_room(result.views[places[index]], output, row_bytes * size.y);
            parallel_for_small(
                size.y,
                [&](std::size_t y) {
                    std::memcpy(target + y * row_bytes, source + (first_pixel + y * row_pitch) * pixel_bytes,
                                row_bytes);
                },
                256);
        });
    }
}

}  // namespace oriel
