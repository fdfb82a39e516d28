#include "render/visibility/history.h"

#include <algorithm>

namespace oriel {

VisibilityHistory& VisibilityHistories::of(std::span<const ViewProxy> views) {
    const auto alike = [](const ViewProxy& a, const ViewProxy& b) { return a.size == b.size && a.world == b.world; };
    for (VisibilityHistory& history : histories_) {
        if (!std::ranges::equal(history.views, views, alike)) continue;
        history.idle_frames = 0;
        return history;
    }
    return histories_.emplace_back(VisibilityHistory{.views = {views.begin(), views.end()}});
}

void VisibilityHistories::end_frame() {
    constexpr uint frames_kept = 4;
    for (VisibilityHistory& history : histories_) ++history.idle_frames;
    histories_.remove_if([](const VisibilityHistory& history) { return history.idle_frames > frames_kept; });
}

}  // namespace oriel
