#include "render/scene/instances.h"

#include <meshoptimizer.h>

#include <bit>
#include <numeric>
#include <utility>

#include "base/error.h"
#include "proxy/view.h"

namespace oriel {
namespace {

constexpr uint no_slot = ~0u;
constexpr std::uint64_t full_cell = ~std::uint64_t(0);
static_assert(cell_capacity == 64, "CellState::occupied has a bit for each slot");

std::uint64_t bit_of(uint slot) {
    return std::uint64_t{1} << slot % cell_capacity;
}

/// An order in which each run of `cell_capacity` instances lies close together.
std::vector<uint> order_in_space(std::span<const InstanceProxy> proxies, Meshes& meshes) {
    std::vector<uint> order(proxies.size());
    std::iota(order.begin(), order.end(), 0u);
    if (proxies.size() <= cell_capacity) return order;
    std::vector<vec3> centers;
    centers.reserve(proxies.size());
    for (const InstanceProxy& proxy : proxies) {
        const Box& bounds = meshes[proxy.mesh].bounds;
        const dvec4 center = proxy.world_from_object * dvec4(bounds.empty() ? dvec3(0) : bounds.center(), 1);
        centers.emplace_back(center - proxies.front().world_from_object[3]);
    }
    meshopt_spatialClusterPoints(order.data(), &centers.front().x, centers.size(), sizeof(vec3), cell_capacity);
    return order;
}

}  // namespace

void InstanceStore::add_world(WorldId id) {
    worlds_.try_emplace(id);
}

void InstanceStore::remove_world(WorldId id) {
    world(id);
    for (uint cell = 0; cell < cell_states_.size(); ++cell) {
        while (cell_states_[cell].world == id && cell_states_[cell].occupied != 0) {
            remove(slots_[cell * cell_capacity + std::countr_zero(cell_states_[cell].occupied)].id);
        }
    }
    worlds_.erase(id);
}

void InstanceStore::add(WorldId id, std::span<const InstanceProxy> proxies, uint cut) {
    const auto& cells_with_room = world(id).cells_with_room;
    auto arrivals = std::make_shared<MoveBatch>();
    arrivals->ids.reserve(proxies.size());
    arrivals->transforms.reserve(proxies.size());
    for (const InstanceProxy& proxy : proxies) {
        const std::optional<InstanceTransform> transform = make_instance_transform(proxy.world_from_object);
        if (!transform) fail("the transform of object {} is not finite, or too large", proxy.object_id);
        if (uint(proxy.id) < slot_of_id_.size() && slot_of_id_[uint(proxy.id)] != no_slot) {
            fail("instance {} was added twice", uint(proxy.id));
        }
        meshes_.require(proxy.mesh);
        materials_.require(proxy.material);
        arrivals->ids.push_back(proxy.id);
        arrivals->transforms.push_back(*transform);
    }

    // Whole runs get cells of their own; the rest fill gaps.
    const std::vector<uint> order = order_in_space(proxies, meshes_);
    const size_t in_runs = order.size() / cell_capacity * cell_capacity;
    uint cell = 0;
    for (size_t index = 0; index < order.size(); ++index) {
        if (index >= in_runs) {
            const auto found = cells_with_room.lower_bound({cut, 0});
            cell = found == cells_with_room.end() || found->first != cut ? open_cell(id, cut) : found->second;
        } else if (index % cell_capacity == 0) {
            cell = open_cell(id, cut);
        }
        insert(cell, proxies[order[index]]);
    }
    queue_moves(arrivals, slot_arrives);
    rigid_groups_.add(*arrivals);
}

void InstanceStore::move(const std::shared_ptr<const MoveBatch>& batch) {
    queue_moves(batch, 0);
    any_moved_ = true;
    for (const InstanceId id : rigid_groups_.move(*batch)) {
        ++world(cell_states_[slot_of(id) / cell_capacity].world).revision.restyles;
    }
}

void InstanceStore::set_state(InstanceId id, const InstanceState& state) {
    const uint slot = slot_of(id);
    uint& flags = slots_[slot].flags;
    flags &= ~(instance_present | instance_shadowless | instance_tinted);
    if (state.visible && meshes_[slots_[slot].mesh].block) flags |= instance_present;
    if (!state.casts_shadows) flags |= instance_shadowless;
    const auto [rank_offset, is_classed, shape_size, layers] = state.traits;
    const bool has_traits = rank_offset != 0 || layers != first_visibility_layer ||
                            ((flags & instance_translucent) && (is_classed || shape_size != 1));
    if (has_traits || state.tint != vec3(1) || state.emission != vec3(0) || state.data != vec4(0)) {
        flags |= instance_tinted;
        tints.set(slot, {state.tint, state.emission, state.data, {rank_offset, is_classed, shape_size, layers}});
    }
    touch(slot).restyled |= bit_of(slot);
}

void InstanceStore::rebind_materials(const command::RebindMaterials::Entry& entry) {
    const uint slot = slot_of(entry.id);
    meshes_.require(entry.mesh);
    materials_.require(entry.material);
    const uint part = slots_[slot].flags >> instance_part_shift;
    unbind_materials(slot);
    bind_materials(slot, entry, part);
}

void InstanceStore::bind_materials(uint slot, const command::RebindMaterials::Entry& entry, uint part) {
    Meshes::Entry& mesh = meshes_[entry.mesh];
    const uint flags = mesh.instance_flags | materials_.use(entry.material);
    slots_[slot] = {entry.id, entry.mesh, entry.material, entry.object_id, flags | part << instance_part_shift};
    set_state(entry.id, entry.state);
    ++mesh.users;
    spread_count_ += (flags & instance_spreads) != 0;
    ++kinds_[flags & instance_kind_flags];
    count_triangles(slot, flags, std::int64_t(mesh.triangle_count));
}

void InstanceStore::count_triangles(uint slot, uint flags, std::int64_t change) {
    const CellState& cell = cell_states_[slot / cell_capacity];
    if (cell.cut == 0 || cell.cut == first_view_cut) world(cell.world).triangle_count += change;
    if (master_in(flags) != terrain_master) world(cell.world).prop_triangle_count += change;
}

void InstanceStore::unbind_materials(uint slot) {
    const Slot held = std::exchange(slots_[slot], {});
    Meshes::Entry& mesh = meshes_[held.mesh];
    --mesh.users;
    spread_count_ -= (held.flags & instance_spreads) != 0;
    materials_.release(held.material);
    if (--kinds_[held.flags & instance_kind_flags] == 0) kinds_.erase(held.flags & instance_kind_flags);
    count_triangles(slot, held.flags, -std::int64_t(mesh.triangle_count));
}

void InstanceStore::remove(InstanceId id) {
    const uint slot = slot_of(id);
    const uint cell = slot / cell_capacity;
    unbind_materials(slot);
    slot_of_id_[uint(id)] = no_slot;
    CellState& state = touch(slot);
    World& owner = world(state.world);
    state.restyled |= bit_of(slot);
    state.occupied &= ~bit_of(slot);
    ++owner.revision.restyles;
    if (state.occupied == 0) {
        owner.cells.erase(cell);
        owner.cells_with_room.erase({state.cut, cell});
        free_cells_.push_back(cell);
    } else {
        owner.cells_with_room.emplace(state.cut, cell);
    }
}

InstanceTables InstanceStore::prepare(gpu::Graph& graph, gpu::Buffer mesh_records, gpu::Buffer material_records,
                                      ChangedBoxes& log) {
    touch_moved_cells();
    InstanceChanges changes{.moves = runs_, .cell_count = cell_count(), .keeps_previous = any_moved_};
    changes.cells.reserve(changed_cells_.size());
    for (const uint cell : changed_cells_) {
        const CellState& state = cell_states_[cell];
        const std::uint64_t changed = state.moved | state.restyled;
        changes.cells.push_back({cell, uint(state.world), uint(std::bit_width(state.occupied)), state.cut,
                                 uvec2(uint(changed), uint(changed >> 32)), changes.changed_slots});
        changes.changed_slots += std::popcount(changed);
        if (state.occupied != 0) {
            Revision& revision = world(state.world).revision;
            revision.restyles += state.restyled != 0;
            ++revision.changed_cells;
        }
        for (std::uint64_t left = state.restyled; left != 0; left &= left - 1) {
            const uint slot = cell * cell_capacity + std::countr_zero(left);
            const Slot& held = slots_[slot];
            changes.looks.push_back({slot, uint(held.mesh), uint(held.material), held.object_id, held.flags});
        }
    }
    return updates_.declare(graph, changes, mesh_records, material_records, log);
}

void InstanceStore::sent() {
    for (const uint cell : changed_cells_) {
        cell_states_[cell].changed = false;
        cell_states_[cell].restyled = 0;
        cell_states_[cell].moved = 0;
    }
    changed_cells_.clear();
    runs_.clear();
    updates_.sent();
}

InstanceStore::Shown InstanceStore::describe(InstanceId id) const {
    const uint slot = slot_of(id);
    return {slot, slots_[slot].mesh, slots_[slot].material, slots_[slot].flags, rigid_groups_.group_of(id)};
}

InstanceStore::Census InstanceStore::census() const {
    Census census;
    for (const auto& [flags, count] : kinds_)
        (master_in(flags) == terrain_master ? census.terrain : census.others) += count;
    return census;
}

std::vector<InstanceStore::Shown> InstanceStore::shown_in(WorldId id, uint cut) {
    std::vector<Shown> shown;
    for (const uint cell : world(id).cells) {
        const CellState& state = cell_states_[cell];
        if (state.cut != 0 && state.cut != cut) continue;
        for (std::uint64_t left = state.occupied; left != 0; left &= left - 1) {
            const uint slot = cell * cell_capacity + std::countr_zero(left);
            const Slot& held = slots_[slot];
            if ((held.flags & (instance_present | instance_spreads)) != instance_present) continue;
            shown.push_back({slot, held.mesh, held.material, held.flags, rigid_groups_.group_of(held.id)});
        }
    }
    return shown;
}

InstanceStore::World& InstanceStore::world(WorldId id) {
    const auto found = worlds_.find(id);
    if (found == worlds_.end()) fail("there is no world {}", uint(id));
    return found->second;
}

uint InstanceStore::slot_of(InstanceId id) const {
    if (uint(id) >= slot_of_id_.size() || slot_of_id_[uint(id)] == no_slot) fail("there is no instance {}", uint(id));
    return slot_of_id_[uint(id)];
}

uint InstanceStore::open_cell(WorldId id, uint cut) {
    if (free_cells_.empty()) {
        free_cells_.push_back(uint(cell_states_.size()));
        cell_states_.emplace_back();
        moved_.emplace_back();
        slots_.resize(cell_states_.size() * cell_capacity);
    }
    const uint cell = free_cells_.back();
    free_cells_.pop_back();
    cell_states_[cell].world = id;
    cell_states_[cell].cut = cut;
    world(id).cells_with_room.emplace(cut, cell);
    world(id).cells.insert(cell);
    return cell;
}

void InstanceStore::insert(uint cell, const InstanceProxy& proxy) {
    CellState& state = cell_states_[cell];
    const uint slot = cell * cell_capacity + std::countr_one(state.occupied);
    state.occupied |= bit_of(slot);
    if (state.occupied == full_cell) world(state.world).cells_with_room.erase({state.cut, cell});
    if (uint(proxy.id) >= slot_of_id_.size()) slot_of_id_.resize(uint(proxy.id) + size_t(1), no_slot);
    slot_of_id_[uint(proxy.id)] = slot;
    bind_materials(slot, {proxy.id, proxy.mesh, proxy.material, proxy.object_id, proxy.state},
                   std::min(proxy.part, ~0u >> instance_part_shift));
}

void InstanceStore::queue_moves(const std::shared_ptr<const MoveBatch>& batch, uint flag) {
    if (runs_.empty() || runs_.back().step != step_ || !join_last_run(*batch, flag)) {
        touch_moved_cells();
        std::ranges::fill(moved_, 0);
        runs_.push_back({.step = step_});
        if (!join_last_run(*batch, flag)) fail("a batch moves an instance twice");
    }
    runs_.back().batches.push_back(batch);
}

/// Fails if the run already moves one of the slots.
bool InstanceStore::join_last_run(const MoveBatch& batch, uint flag) {
    std::vector<uint> slots(batch.ids.size());
    std::ranges::transform(batch.ids, slots.begin(), [&](InstanceId id) { return slot_of(id); });
    std::uint64_t repeats = 0;
    for (uint& slot : slots) {
        std::uint64_t& moved = moved_[slot / cell_capacity];
        repeats |= moved & bit_of(slot);
        moved |= bit_of(slot);
        slot |= flag;
    }
    if (repeats == 0) runs_.back().slots.push_back(std::move(slots));
    return repeats == 0;
}

void InstanceStore::touch_moved_cells() {
    if (runs_.empty()) return;
    for (uint cell = 0; cell < moved_.size(); ++cell) {
        if (moved_[cell] != 0) touch(cell * cell_capacity).moved |= moved_[cell];
    }
}

InstanceStore::CellState& InstanceStore::touch(uint slot) {
    CellState& state = cell_states_[slot / cell_capacity];
    if (!state.changed) changed_cells_.push_back(slot / cell_capacity);
    state.changed = true;
    return state;
}

}  // namespace oriel
