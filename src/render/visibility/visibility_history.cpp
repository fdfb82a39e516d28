#include "render/visibility/visibility_history.h"

#include <algorithm>

#include "render/visibility/pyramid.h"

namespace oriel {

std::vector<VisibilityHistory> recall_visibility(const GroupHistory& history, std::span<const ViewProxy> views) {
    std::vector<VisibilityHistory> recalled;
    recalled.reserve(views.size());
    for (size_t index = 0; index < views.size(); ++index) {
        const VisibilityHistory* before = history.before<VisibilityHistory>(index);
        recalled.push_back(before ? *before : VisibilityHistory{.view = views[index]});
    }
    return recalled;
}

gpu::SharedBuffer gather_pyramids(gpu::Graph& graph, std::span<const VisibilityHistory> histories) {
    struct Run {
        gpu::SharedBuffer source;
        std::uint64_t from = 0;
        std::uint64_t to = 0;
        std::uint64_t bytes = 0;
    };
    std::vector<Run> runs;
    std::uint64_t total = 0;
    for (const VisibilityHistory& history : histories) {
        const bool continues = !runs.empty() && runs.back().source == history.pyramids &&
                               (!history.pyramids || runs.back().from + runs.back().bytes == history.offset);
        if (!continues) runs.push_back({history.pyramids, history.offset, total});
        const std::uint64_t bytes = pyramid_bytes(history.view.size);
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

void keep_visibility(const GroupHistory& history, std::span<const ViewProxy> views, const gpu::SharedBuffer& pyramids) {
    std::uint64_t offset = 0;
    for (size_t index = 0; index < views.size(); ++index) {
        history.keep(index, VisibilityHistory{pyramids, offset, views[index]});
        offset += pyramid_bytes(views[index].size);
    }
}

}  // namespace oriel
