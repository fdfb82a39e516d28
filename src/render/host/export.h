#pragma once

#include "render/core/view_history.h"
#include "render/core/views.h"
#include "render/host/host_frame.h"

namespace oriel {

/// What a view's pictures are made from.
struct ExportSources {
    gpu::Buffer display;
    gpu::Buffer visibility;
    gpu::Buffer overflow;  // see OverflowFlag. While it is set, the view's last whole pictures are given again
};

/// Adds the pictures that one view's target asks for. Their memory belongs to the view's history.
void export_pictures(gpu::Graph& graph, const GroupHistory& history, const ViewSet& views, uint view,
                     const ExportSources& sources, const HostTarget& target, std::vector<HostPicture>& pictures);

/// True if a view has earlier pictures for all that its target asks for.
bool can_repeat_pictures(const GroupHistory& history, uint view, uvec2 size, const HostTarget& target);

}  // namespace oriel
