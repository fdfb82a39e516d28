#pragma once

#include <map>

#include "gpu/graph.h"
#include "proxy/view.h"

namespace oriel {

/// What makes a view the same one from frame to frame.
struct ViewKey {
    WorldId world{};
    bool named = false;
    std::uint64_t id = 0;  // unless named, its place in the frame

    auto operator<=>(const ViewKey&) const = default;
};

/// What occlusion culling remembers of a view at one size. It only saves work: the picture is the same whatever it
/// holds.
struct VisibilityHistory {
    gpu::SharedBuffer pyramids;  // of all the views that it was last drawn with
    std::uint64_t offset = 0;    // of its own
    ViewProxy view;              // as it stood when that was built
    uint idle_frames = 0;
};

/// The histories of the views of recent frames.
class ViewHistories {
public:
    /// New if the view has not lately been drawn at this size.
    VisibilityHistory& visibility(const ViewKey& key, const ViewProxy& view);

    /// The view as its last real-time frame showed it; null if there was none.
    const ViewProxy* last_shown(const ViewKey& key) const;
    void show(const ViewKey& key, const ViewProxy& view) { shown_[key] = {view}; }

    void forget(WorldId world);
    void end_frame();

private:
    struct Shown {
        ViewProxy view;
        uint idle_frames = 0;
    };

    std::map<std::tuple<ViewKey, uint, uint>, VisibilityHistory> visibility_;
    std::map<ViewKey, Shown> shown_;
};

/// The pyramids of these views side by side, as `open_pyramid` takes them; null if none has one. They are copied if
/// they lie otherwise, as when a view has come, gone or changed its size.
gpu::SharedBuffer gather_pyramids(gpu::Graph& graph, std::span<VisibilityHistory* const> histories);

/// Call it once the graph is submitted. `pyramids` is null if occlusion culling was off.
void remember(std::span<VisibilityHistory* const> histories, std::span<const ViewProxy> views,
              const gpu::SharedBuffer& pyramids);

}  // namespace oriel
