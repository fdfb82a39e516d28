#include "render/scene/decal_store.h"

#include <cmath>
#include <glm/matrix.hpp>

#include "base/error.h"
#include "render/core/views.h"

namespace oriel {
namespace {

/// Nothing if floats cannot lead back into the box.
std::optional<DecalRecord> make_record(const DecalData& decal, const dmat4& world_from_decal) {
    dmat3 sides(world_from_decal);
    for (int axis = 0; axis < 3; ++axis) sides[axis] *= decal.size[axis];
    const mat3 box_from_offset(glm::inverse(sides));
    double diagonal = 0;
    for (const dvec3 corner : {dvec3(1, 1, 1), dvec3(-1, 1, 1), dvec3(1, -1, 1), dvec3(1, 1, -1)}) {
        diagonal = std::max(diagonal, glm::length(sides * corner));
    }
    const SplitPosition center{dvec3(world_from_decal[3])};
    const auto radius = float(diagonal / 2);
    if (!std::isfinite(glm::dot(box_from_offset * vec3(1) + center.high, vec3(1)) + radius)) return std::nullopt;
    return DecalRecord{.center_high = center.high,
                       .radius = radius,
                       .center_low = center.low,
                       .material = uint(decal.material),
                       .box_from_offset = box_from_offset,
                       .backward = glm::normalize(sides[2]),
                       .right = glm::normalize(sides[0]),
                       .up = glm::normalize(sides[1]),
                       .opacities = decal.opacities,
                       .fade_radians = decal.fade_radians};
}

std::string_view bytes_in(const DecalRecord& record) {
    return {reinterpret_cast<const char*>(&record), sizeof record};
}

}  // namespace

void DecalStore::apply(const Command& command) {
    if (const auto* decal = std::get_if<command::SetDecal>(&command)) {
        set(*decal);
    } else if (const auto* gone = std::get_if<command::RemoveDecal>(&command)) {
        if (!remove(gone->world, gone->id)) fail("world {} has no decal {}", uint(gone->world), uint(gone->id));
    } else if (const auto* removal = std::get_if<command::RemoveWorld>(&command)) {
        auto next = keys_.lower_bound({removal->world, DecalId{}});
        while (next != keys_.end() && next->first.first == removal->world)
            remove(removal->world, (next++)->first.second);
    }
}

void DecalStore::set(const command::SetDecal& command) {
    const auto& [world, id, decal, world_from_decal] = command;
    materials_.require(decal.material);
    materials_.use(decal.material);
    remove(world, id);
    const dvec3 half = dvec3(decal.size) / 2.0;
    const Key key = keys_[{world, id}] = {world, decal.order, decal.rank, id};
    ordered_[key] = {decal.material, make_record(decal, world_from_decal),
                     transformed({-half, half}, world_from_decal)};
    is_arranged_ = false;
}

bool DecalStore::remove(WorldId world, DecalId id) {
    const auto found = keys_.find({world, id});
    if (found == keys_.end()) return false;
    materials_.release(ordered_.at(found->second).material);
    ordered_.erase(found->second);
    keys_.erase(found);
    is_arranged_ = false;
    return true;
}

void DecalStore::arrange() {
    worlds_.clear();
    uint row = 0;
    for (const auto& [key, held] : ordered_) {
        if (!held.record) continue;
        WorldDecals& world = worlds_.try_emplace(std::get<WorldId>(key), DecalRun{row, 0}).first->second;
        ++world.run.count;
        world.reach.add(held.reach);
        if (row == records_.size() || bytes_in(records_[row]) != bytes_in(*held.record))
            records_.set(row, *held.record);
        ++row;
    }
    if (row == 0) records_ = {};
    is_arranged_ = true;
}

void DecalStore::prepare(gpu::Graph& graph, gpu::Uploader& uploader) {
    if (!is_arranged_) arrange();
    records_in_graph_ = worlds_.empty() ? gpu::Buffer{} : graph.import(records_.send(graph.device(), uploader));
}

DecalStore::WorldDecals DecalStore::of(WorldId world) const {
    const auto found = worlds_.find(world);
    return found == worlds_.end() ? WorldDecals{} : found->second;
}

}  // namespace oriel
