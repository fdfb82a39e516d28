#include "render/host/export.h"

#include "render/host/host_data.h"
#include "shaders/export_picture.h"

namespace oriel {
namespace {

/// The texels that a view last gave to the host.
struct Exported {
    static constexpr HistoryRules rules{HistoryKind::last_frame, 1};

    gpu::SharedBuffer texels;
    uvec2 size{0};
    uint kind = 0;
};
struct ExportedColor : Exported {};
struct ExportedDepth : Exported {};

uint color_kind(const HostImage& image) {
    return image.format == VK_FORMAT_B8G8R8A8_UNORM || image.format == VK_FORMAT_B8G8R8A8_SRGB ? export_bgra
                                                                                               : export_rgba;
}

/// Null unless they are of this size and kind.
template <class History>
gpu::SharedBuffer earlier_texels(const GroupHistory& history, uint view, uvec2 size, uint kind) {
    const History* before = history.before<History>(view);
    return before != nullptr && before->size == size && before->kind == kind ? before->texels : nullptr;
}

}  // namespace

void export_pictures(gpu::Graph& graph, const GroupHistory& history, const ViewSet& views, uint view,
                     const ExportSources& sources, const HostTarget& target, std::vector<HostPicture>& pictures) {
    const uvec2 size = views.rows[view].size;
    const auto add = [&]<class History>(const History&, const HostImage& image, gpu::Buffer source, uint kind) {
        if (image.image == VK_NULL_HANDLE) return;
        gpu::SharedBuffer memory = earlier_texels<History>(history, view, size, kind);
        if (!memory) memory = history.memory().buffer(sizeof(uint) * size.x * size.y, gpu::Memory::device);
        history.keep(view, History{{memory, size, kind}});
        pictures.push_back({image, size, memory});
        graph.compute(
            "export", shaders::export_picture, gpu::Threads{uvec3(size, 1)},
            [=, table = views.table, texels = graph.import(memory)](gpu::Pass& pass) {
                return ExportParameters{
                    pass.read(table), pass.read(source), pass.modify(texels), pass.read(sources.overflow), view, kind};
            });
    };
    add(ExportedColor{}, target.color, sources.display, color_kind(target.color));
    add(ExportedDepth{}, target.depth, sources.visibility, export_depth);
}

bool can_repeat_pictures(const GroupHistory& history, uint view, uvec2 size, const HostTarget& target) {
    return (target.color.image == VK_NULL_HANDLE ||
            earlier_texels<ExportedColor>(history, view, size, color_kind(target.color))) &&
           (target.depth.image == VK_NULL_HANDLE || earlier_texels<ExportedDepth>(history, view, size, export_depth));
}

}  // namespace oriel
