#include "render/visibility/history.h"

#include <algorithm>

#include "render/visibility/pyramid.h"

namespace oriel {

VisibilityHistory& ViewHistories::visibility(const ViewKey& key, const ViewProxy& view) {
    const auto [entry, is_new] = visibility_.try_emplace({key, view.size.x, view.size.y});
    if (is_new) entry->second.view = view;
    entry->second.idle_frames = 0;
    return entry->second;
}

const ViewProxy* ViewHistories::last_shown(const ViewKey& key) const {
    const auto found = shown_.find(key);
    return found == shown_.end() ? nullptr : &found->second.view;
}

void ViewHistories::forget(WorldId world) {
    std::erase_if(visibility_, [&](const auto& entry) { return entry.second.view.world == world; });
    std::erase_if(shown_, [&](const auto& entry) { return entry.second.view.world == world; });
}

void ViewHistories::end_frame() {
    const auto age = [](auto& entries, uint frames_kept) {
        for (auto& [key, entry] : entries) ++entry.idle_frames;
        std::erase_if(entries, [&](const auto& entry) { return entry.second.idle_frames > frames_kept; });
    };
    age(visibility_, 4);
    age(shown_, 256);  // a camera is small, and a monitor may be drawn only now and then
}

gpu::SharedBuffer gather_pyramids(gpu::Graph& graph, std::span<VisibilityHistory* const> histories) {
    struct Run {
        gpu::SharedBuffer source;
        std::uint64_t from = 0;
        std::uint64_t to = 0;
        std::uint64_t bytes = 0;
    };
    std::vector<Run> runs;
    std::uint64_t total = 0;
    for (const VisibilityHistory* history : histories) {
        const bool continues = !runs.empty() && runs.back().source == history->pyramids &&
                               (!history->pyramids || runs.back().from + runs.back().bytes == history->offset);
        if (!continues) runs.push_back({history->pyramids, history->offset, total});
        const std::uint64_t bytes = pyramid_bytes(history->view.size);
        runs.back().bytes += bytes;
        total += bytes;
    }
    if (runs.size() == 1 && (!runs[0].source || runs[0].source->size() == total)) return runs[0].source;

    auto gathered = std::make_shared<gpu::BufferResource>(graph.device(), total);
    for (const Run& run : runs) {
        const gpu::Buffer target = graph.import(gathered).slice(run.to, run.bytes);
        if (run.source) {
            graph.copy("pyramid.move", graph.import(run.source).slice(run.from, run.bytes), target);
        } else {
            graph.fill("pyramid.clear", target, 0);
        }
    }
    return gathered;
}

void remember(std::span<VisibilityHistory* const> histories, std::span<const ViewProxy> views,
              const gpu::SharedBuffer& pyramids) {
    std::uint64_t offset = 0;
    for (size_t index = 0; index < views.size(); ++index) {
        *histories[index] = {.pyramids = pyramids, .offset = offset, .view = views[index]};
        offset += pyramid_bytes(views[index].size);
    }
}

}  // namespace oriel
