#include "render/output/readback.h"

#include "base/parallel.h"
#include "shaders/pack_views.h"

namespace oriel {
namespace {

std::string read_pass_name(const OutputInfo& info) {
    return "read." + std::string(info.name);
}

void pack(gpu::Graph& graph, const OutputBuffers& pictures, const OutputInfo& info, const DenseArrays& arrays) {
    const auto words = uint(info.pixel_bytes() / sizeof(uint));
    gpu::Threads threads = pictures.pixels();
    threads.count.x *= words;
    graph.compute(
        read_pass_name(info), shaders::pack_views, threads,
        [=, layouts = graph.upload("layouts", pictures.layouts), table = graph.upload("places", pictures.places),
         source = pictures.buffers[info.output]](gpu::Pass& pass) {
            return PackParameters{
                pass.read(layouts), pass.read(table), pass.read(source), arrays.write(pass, {info.output}), words,
                uint(info.output)};
        });
}

std::byte* make_room(Pictures& view, const OutputInfo& info, std::size_t bytes) {
    const auto room = [&]<class Number>(OutputInfo::Member<Number> member) {
        (view.*member).resize(bytes / sizeof(Number));
        return reinterpret_cast<std::byte*>((view.*member).data());
    };
    return std::visit(room, info.member);
}

}  // namespace

Readback::Readback(gpu::Graph& graph, OutputBuffers pictures, const DenseArrays& arrays) {
    for (const OutputInfo& info : output_table) {
        const Output output = info.output;
        if (!pictures.buffers[output]) continue;
        if (arrays.arrays[output]) {
            pack(graph, pictures, info, arrays);
        } else {
            downloads_[output] = graph.download(read_pass_name(info), pictures.buffers[output]);
        }
    }
    layouts_ = std::move(pictures.layouts);
}

void Readback::collect(std::span<const uint> places, std::span<ViewPictures> views, const BatchBlocks& blocks) const {
    for (const OutputInfo& info : output_table) {
        if (!downloads_[info.output]) continue;
        const std::byte* source = downloads_[info.output].read<std::byte>().data();
        const std::size_t pixel_bytes = info.pixel_bytes();
        const BatchBlock* block = blocks[info.output].get();
        parallel_for(layouts_.size(), [&](std::size_t index) {
            const auto [size, first_pixel, row_pitch] = layouts_[index];
            const std::size_t row_bytes = size.x * pixel_bytes;
            std::byte* target = block != nullptr ? block->data() + places[index] * row_bytes * size.y
                                                 : make_room(views[places[index]], info, row_bytes * size.y);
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
