#include "render/scene/instances.h"

#include <meshoptimizer.h>

#include <bit>
#include <cmath>
#include <glm/matrix.hpp>
#include <numeric>

#include "base/error.h"
#include "render/views.h"

namespace oriel {
namespace {

constexpr uint no_slot = ~0u;
constexpr std::uint64_t full_cell = ~std::uint64_t(0);
constexpr uint kind_flags = 0xffu << instance_master_shift | instance_masked | instance_double_sided;
static_assert(cell_capacity == 64, "CellState::occupied has a bit for each slot");

/// A bound on the largest singular value (Gershgorin's), exact unless the transform shears.
double largest_stretch(const dmat3& linear) {
    const dmat3 gram = glm::transpose(linear) * linear;
    double largest = 0;
    for (int axis = 0; axis < 3; ++axis) largest = std::max(largest, glm::dot(glm::abs(gram[axis]), dvec3(1)));
    return std::sqrt(largest);
}

void set_transform(Instance& instance, const dmat4& world_from_object) {
    const dmat3 linear(world_from_object);
    const SplitPosition position{dvec3(world_from_object[3])};
    for (int row = 0; row < 3; ++row) {
        instance.rows[row] = vec4(linear[0][row], linear[1][row], linear[2][row], position.high[row]);
    }
    instance.position_low = position.low;
    instance.scale = float(largest_stretch(linear));
    instance.flags &= ~instance_mirrored;
    // The determinant of a flattened instance is rounding noise, whose sign means nothing.
    const double noise = 1e-12 * glm::length(linear[0]) * glm::length(linear[1]) * glm::length(linear[2]);
    if (glm::determinant(linear) < -noise) instance.flags |= instance_mirrored;
    if (!std::isfinite(instance.scale + glm::dot(dvec3(position.high) + linear[0] + linear[1] + linear[2], dvec3(1)))) {
        fail("the transform of object {} is not finite, or too large", instance.object_id);
    }
}

dmat4 transform_of(const Instance& instance) {
    dmat4 transform = glm::transpose(dmat4(instance.rows[0], instance.rows[1], instance.rows[2], vec4(0, 0, 0, 1)));
    transform[3] += dvec4(instance.position_low, 0);
    return transform;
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
            remove(ids_[cell * cell_capacity + std::countr_zero(cell_states_[cell].occupied)]);
        }
    }
    // A cell that was opened for an instance that was then refused is empty, but still the world's.
    for (const uint cell : world(id).cells_with_room) free_cells_.push_back(cell);
    worlds_.erase(id);
}

void InstanceStore::add(WorldId id, std::span<const InstanceProxy> proxies) {
    const std::set<uint>& cells_with_room = world(id).cells_with_room;
    const std::vector<uint> order = order_in_space(proxies, meshes_);
    // Whole runs get cells of their own; the rest fill gaps.
    const size_t in_runs = order.size() / cell_capacity * cell_capacity;
    uint cell = 0;
    for (size_t index = 0; index < order.size(); ++index) {
        if (index >= in_runs) {
            cell = cells_with_room.empty() ? open_cell(id) : *cells_with_room.begin();
        } else if (index % cell_capacity == 0) {
            cell = open_cell(id);
        }
        insert(cell, proxies[order[index]]);
    }
}

void InstanceStore::move(InstanceId id, const dmat4& world_from_object) {
    const uint slot = slot_of(id);
    Instance instance = instances[slot];
    set_transform(instance, world_from_object);
    instances.set(slot, instance);
    touch(slot / cell_capacity);
}

void InstanceStore::remove(InstanceId id) {
    const uint slot = slot_of(id);
    const uint cell = slot / cell_capacity;
    const Instance instance = instances[slot];
    CellState& state = cell_states_[cell];
    World& owner = world(state.world);
    Meshes::Entry& mesh = meshes_[MeshId(instance.mesh)];
    --mesh.users;
    --materials_[MaterialId(instance.material)].users;
    owner.triangle_count -= mesh.triangle_count;
    if (--kinds_[instance.flags & kind_flags] == 0) kinds_.erase(instance.flags & kind_flags);

    instances.set(slot, {});
    slots_[uint(id)] = no_slot;
    state.occupied &= ~(std::uint64_t(1) << slot % cell_capacity);
    if (state.occupied == 0) {
        owner.cells_with_room.erase(cell);
        free_cells_.push_back(cell);
    } else {
        owner.cells_with_room.insert(cell);
    }
    touch(cell);
}

void InstanceStore::update_cells() {
    for (const uint cell : changed_cells_) {
        CellState& state = cell_states_[cell];
        state.changed = false;
        const auto slots_used = uint(std::bit_width(state.occupied));
        Box box;
        for (uint slot = cell * cell_capacity; slot < cell * cell_capacity + slots_used; ++slot) {
            const Instance& instance = instances[slot];
            if (instance.flags & instance_present) {
                box.add(transformed(meshes_[MeshId(instance.mesh)].bounds, transform_of(instance)));
            }
        }
        if (box.empty()) {
            cells.set(cell, {});
            continue;
        }
        const SplitPosition center(box.center());
        cells.set(cell, {.center_high = center.high,
                         .world = uint(state.world),
                         .center_low = center.low,
                         .slots_used = slots_used,
                         .half_size = box.half_size()});
    }
    changed_cells_.clear();
}

InstanceStore::World& InstanceStore::world(WorldId id) {
    const auto found = worlds_.find(id);
    if (found == worlds_.end()) fail("there is no world {}", uint(id));
    return found->second;
}

uint InstanceStore::slot_of(InstanceId id) const {
    if (uint(id) >= slots_.size() || slots_[uint(id)] == no_slot) fail("there is no instance {}", uint(id));
    return slots_[uint(id)];
}

uint InstanceStore::open_cell(WorldId id) {
    if (free_cells_.empty()) {
        free_cells_.push_back(uint(cell_states_.size()));
        cell_states_.emplace_back();
        ids_.resize(cell_states_.size() * cell_capacity);
    }
    const uint cell = free_cells_.back();
    free_cells_.pop_back();
    cell_states_[cell].world = id;
    world(id).cells_with_room.insert(cell);
    return cell;
}

void InstanceStore::insert(uint cell, const InstanceProxy& proxy) {
    const auto id = uint(proxy.id);
    if (id >= slots_.size()) slots_.resize(id + size_t(1), no_slot);
    if (slots_[id] != no_slot) fail("instance {} was added twice", id);
    Meshes::Entry& mesh = meshes_[proxy.mesh];
    Materials::Entry& material = materials_[proxy.material];
    Instance instance{.mesh = uint(proxy.mesh),
                      .material = uint(proxy.material),
                      .object_id = proxy.object_id,
                      .flags = material.instance_flags | std::min(proxy.part, 0xffffu) << instance_part_shift};
    if (mesh.block) instance.flags |= instance_present;
    if (mesh.topology != Topology::triangles) instance.flags |= instance_spreads | instance_double_sided;
    set_transform(instance, proxy.world_from_object);

    CellState& state = cell_states_[cell];
    World& owner = world(state.world);
    const auto place = uint(std::countr_one(state.occupied));
    const uint slot = cell * cell_capacity + place;
    state.occupied |= std::uint64_t(1) << place;
    if (state.occupied == full_cell) owner.cells_with_room.erase(cell);
    instances.set(slot, instance);
    slots_[id] = slot;
    ids_[slot] = proxy.id;
    ++mesh.users;
    ++material.users;
    ++kinds_[instance.flags & kind_flags];
    owner.triangle_count += mesh.triangle_count;
    touch(cell);
}

void InstanceStore::touch(uint cell) {
    if (!cell_states_[cell].changed) changed_cells_.push_back(cell);
    cell_states_[cell].changed = true;
}

}  // namespace oriel
