// What occlusion culling remembers of each view.
#pragma once

#include "render/core/view_history.h"

namespace oriel {

struct VisibilityHistory {
    static constexpr HistoryRules rules{HistoryKind::cache, 4};

    gpu::SharedBuffer pyramids;  // the depth pyramids of all the views that it was last drawn with
    std::uint64_t offset = 0;    // where its own begins
    ViewProxy view;              // as it stood when that was built
};

/// One for each view. That of a view which has not lately been drawn at its size has no pyramid.
std::vector<VisibilityHistory> recall_visibility(const GroupHistory& history, std::span<const ViewProxy> views);

/// The pyramids of these views side by side, as `open_pyramid` takes them; null if none has one. They are copied if
/// they lie otherwise, as when a view has come, gone or changed its size.
gpu::SharedBuffer gather_pyramids(gpu::Graph& graph, std::span<const VisibilityHistory> histories);

/// `pyramids` is null if occlusion culling was off.
void keep_visibility(const GroupHistory& history, std::span<const ViewProxy> views, const gpu::SharedBuffer& pyramids);

}  // namespace oriel
