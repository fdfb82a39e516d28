#include "render/host/export.h"

#include "render/host/host_data.h"
#include "shaders/export_picture.h"

namespace oriel {

void export_pictures(gpu::Graph& graph, gpu::FramePool& pool, const ViewSet& views, uint view, gpu::Buffer display,
                     gpu::Buffer visibility, const HostTarget& target, std::vector<HostPicture>& pictures) {
    const uvec2 size = views.rows[view].size;
    const auto add = [&](const HostImage& image, gpu::Buffer source, uint kind) {
        if (image.image == VK_NULL_HANDLE) return;
        pictures.push_back({image, size, pool.buffer(sizeof(uint) * size.x * size.y, gpu::Memory::device)});
        const gpu::Buffer texels = graph.import(pictures.back().texels);
        graph.compute("export", shaders::export_picture, gpu::Threads{uvec3(size, 1)},
                      [=, table = views.table](gpu::Pass& pass) {
                          return ExportParameters{pass.read(table), pass.read(source), pass.write(texels), view, kind};
                      });
    };
    const VkFormat format = target.color.format;
    const bool blue_first = format == VK_FORMAT_B8G8R8A8_UNORM || format == VK_FORMAT_B8G8R8A8_SRGB;
    add(target.color, display, blue_first ? export_bgra : export_rgba);
    add(target.depth, visibility, export_depth);
}

}  // namespace oriel
