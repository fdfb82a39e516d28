#include "render/scene/graph_masters.h"

#include <algorithm>

#include "asset/input_limits.h"
#include "base/error.h"

namespace oriel {
namespace {

constexpr uint max_graphs = max_masters - first_graph_master;
static_assert(max_graphs == limits::material_graphs);

}  // namespace

uint GraphMasters::use(const std::shared_ptr<const MaterialGraphData>& graph) {
    const auto [entry, is_new] = by_hash_.try_emplace(graph->hash);
    if (is_new) {
        entry->second = uint(std::ranges::find(slots_, 0u, &Slot::users) - slots_.begin());
        if (entry->second == slots_.size()) slots_.emplace_back();
        slots_[entry->second].graph = graph;
    }
    ++slots_[entry->second].users;
    // A command must not fail halfway, so it is the frame that refuses one too many.
    return first_graph_master + std::min(entry->second, max_graphs - 1);
}

void GraphMasters::release(const MaterialGraphData& graph) {
    Slot& slot = slots_[by_hash_.at(graph.hash)];
    if (--slot.users > 0) return;
    by_hash_.erase(graph.hash);
    slot.graph.reset();
    while (!slots_.empty() && slots_.back().users == 0) slots_.pop_back();
}

std::shared_ptr<const MaterialGraphData> GraphMasters::graph_of(uint master) const {
    if (slots_.size() > max_graphs) {
        fail(
            "more than {} different material graphs have been in use at once; remove the materials that came last, and "
            "let "
            "materials share a graph and differ in its parameters",
            max_graphs);
    }
    return master < first_graph_master ? nullptr : slots_.at(master - first_graph_master).graph;
}

}  // namespace oriel
