#include "render/probe/probe_store.h"

#include <algorithm>
#include <array>

#include "asset/input_limits.h"
#include "base/error.h"

namespace oriel {
namespace {

std::array<double, 9> rank_of(const HeldProbe* held) {
    const ProbeData& probe = held->set.probe;
    const dvec3 size(probe.size);
    const dvec3 center(held->set.world_from_probe[3]);
    return {size.x * size.y * size.z,
            center.x,
            center.y,
            center.z,
            size.x,
            size.y,
            probe.blend_distance,
            probe.intensity,
            glm::length(probe.capture_offset)};
}

Probe make_row(const HeldProbe& held, uint resolution) {
    const ProbeData& probe = held.set.probe;
    const dmat4& transform = held.set.world_from_probe;
    const SplitPosition center{dvec3(transform[3])};
    Probe row{.center_high = center.high,
              .center_low = center.low,
              .axis_x = vec3(transform[0]),
              .blend_distance = probe.blend_distance,
              .axis_y = vec3(transform[1]),
              .intensity = probe.intensity,
              .half_size = probe.size / 2.0f,
              .box_projection = probe.box_projection,
              .capture_offset = probe.capture_offset};
    const auto bake = held.bakes.find(resolution);
    if (bake == held.bakes.end() || !bake->second.maps.sharp) return row;
    const ProbeMaps& maps = bake->second.maps;
    row.sharp = maps.sharp->sampled_index();
    row.bands = maps.bands->sampled_index();
    row.steps = maps.sharp->description().size.x - 1;
    return row;
}

}  // namespace

void ProbeStore::apply(const Command& command) {
    if (const auto* set = std::get_if<command::SetProbe>(&command)) {
        HeldProbe& held = worlds_[set->world][set->id];
        if (held.set.bake_count != set->bake_count) held.bakes.clear();
        held.set = *set;
    } else if (const auto* removal = std::get_if<command::RemoveProbe>(&command)) {
        auto& probes = worlds_[removal->world];
        probes.erase(removal->id);
        if (probes.empty()) worlds_.erase(removal->world);
    } else if (const auto* gone = std::get_if<command::RemoveWorld>(&command)) {
        worlds_.erase(gone->world);
    }
}

std::vector<HeldProbe*> ProbeStore::of(WorldId world) {
    const auto found = worlds_.find(world);
    if (found == worlds_.end()) return {};
    if (found->second.size() > limits::probes) {
        fail("a scene has {} reflection probes, over the limit of {}; let fewer and larger ones cover it",
             found->second.size(), limits::probes);
    }
    std::vector<HeldProbe*> probes;
    for (auto& [id, held] : found->second) probes.push_back(&held);
    std::ranges::stable_sort(probes, {}, rank_of);
    return probes;
}

ProbeTables ProbeStore::upload(gpu::Graph& graph, const ViewSet& views, const ProbeSettings& settings,
                               bool is_for_bake) {
    if (!settings.enabled || empty()) return {};
    std::vector<Probe> rows;
    std::vector<uvec2> runs;
    for (const ViewRow& view : views.rows) {
        if (view.world >= runs.size()) runs.resize(view.world + size_t{1}, uvec2(0));
        if (runs[view.world].y != 0) continue;
        const std::vector<HeldProbe*> probes = of(WorldId(view.world));
        runs[view.world] = uvec2(rows.size(), probes.size());
        for (const HeldProbe* held : probes) {
            rows.push_back(make_row(*held, settings.resolution));
            if (is_for_bake) rows.back().intensity = 1;
        }
    }
    if (rows.empty()) return {};
    return {graph.upload("probes", rows), graph.upload("probe runs", runs)};
}

}  // namespace oriel
