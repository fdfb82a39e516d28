#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "asset/material_graph/material_graph.h"
#include "gpu/shader.h"

namespace oriel {

/// Shaders with the code of graphs in them. Each costs megabytes in the driver, so it goes some time after its use.
template <class Key>
class CompiledShaders {
public:
    using Graphs = std::vector<std::weak_ptr<const MaterialGraphData>>;

    /// `compile` returns a shared shader that has the code of `graphs`.
    template <class Compile>
    const gpu::Shader& get(const Key& key, Graphs graphs, const Compile& compile) {
        auto found = entries_.find(key);
        if (found == entries_.end()) found = entries_.emplace(key, Entry{compile()}).first;
        found->second.graphs = std::move(graphs);
        found->second.used_in = round_;
        return *found->second.shader;
    }

    /// Calls `visit(key, shader)` for each shader that it holds.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (const auto& [key, entry] : entries_) visit(key, *entry.shader);
    }

    /// Call it between frames. Of the shaders whose graphs are gone or that have long been idle, it keeps the latest
    /// few, since the next scene often brings the same graphs. Idle ones stay while there is room, so that those of a
    /// warm-up outlast a loading screen.
    void sweep() {
        constexpr std::size_t most_stale = 8;
        constexpr std::uint64_t max_idle_frames = 1024;
        constexpr std::size_t room = 64;
        ++round_;
        std::vector<typename std::map<Key, Entry>::iterator> stale;
        for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
            const bool is_orphan = std::ranges::any_of(entry->second.graphs, &Graphs::value_type::expired);
            const bool is_idle = entries_.size() > room && round_ - entry->second.used_in > max_idle_frames;
            if (is_orphan || is_idle) stale.push_back(entry);
        }
        std::ranges::sort(stale, std::greater(), [](const auto& entry) { return entry->second.used_in; });
        for (std::size_t index = most_stale; index < stale.size(); ++index) entries_.erase(stale[index]);
    }

private:
    struct Entry {
        std::shared_ptr<const gpu::Shader> shader;
        Graphs graphs;
        std::uint64_t used_in = 0;
    };

    std::map<Key, Entry> entries_;
    std::uint64_t round_ = 0;
};

}  // namespace oriel
