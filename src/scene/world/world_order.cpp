// The order of entities, and the ids of their objects.
#include <algorithm>
#include <ranges>
#include <utility>

#include "base/error.h"
#include "scene/world/world.h"

namespace oriel::scene {

std::vector<uint> World::roots() const {
    std::vector<uint> roots;
    for (uint entity = 0; entity < end(); ++entity) {
        if ((*this)[entity].alive() && (*this)[entity].parent() == no_entity) roots.push_back(entity);
    }
    if (!std::ranges::is_sorted(roots, ByCreation{this})) std::ranges::sort(roots, ByCreation{this});
    return roots;
}

std::vector<uint> World::children(uint entity) const {
    std::vector<uint> children;
    const Extras* own = (*this)[entity].extras.get();
    for (uint child = own ? own->first_child : no_entity; child != no_entity;
         child = (*this)[child].extras->next_sibling)
        children.push_back(child);
    return children;
}

std::vector<uint> World::in_scene_order() const {
    std::vector<uint> order;
    order.reserve(entity_count_);
    std::vector<uint> waiting = roots();
    std::ranges::reverse(waiting);
    while (!waiting.empty()) {
        const Extras* own = (*this)[order.emplace_back(waiting.back())].extras.get();
        waiting.pop_back();
        for (uint child = own ? own->last_child : no_entity; child != no_entity;
             child = (*this)[child].extras->previous_sibling) {
            waiting.push_back(child);
        }
    }
    return order;
}

void World::sort_in_scene_order(std::vector<uint>& entities) const {
    const auto is_root = [&](uint entity) { return (*this)[entity].parent() == no_entity; };
    if (entities.size() < 2 || std::ranges::all_of(entities, is_root)) {
        std::ranges::sort(entities, ByCreation{this});
        return;
    }
    const std::set<uint> wanted(entities.begin(), entities.end());
    entities = in_scene_order();
    std::erase_if(entities, [&](uint entity) { return !wanted.contains(entity); });
}

uint World::take_ids(uint entity, uint count) {
    const uint first = ids_.take(count);
    owners_.resize(std::max<std::size_t>(owners_.size(), ids_.end()), no_entity);
    std::fill_n(owners_.begin() + first, count, entity);
    return first;
}

void World::give_back_ids(uint first, uint count) {
    std::fill_n(owners_.begin() + first, count, no_entity);
    ids_.give_back(first, count);
}

void World::renumber(uint entity, std::uint64_t pieces, std::uint64_t copies) {
    Node& own = node(entity);
    const std::uint64_t count = pieces * copies;
    triangle_count_.reset();
    if (count == own.id_count) return;
    if (count >= no_entity - ids_.end()) fail("{} would have {} objects, but ids have 32 bits", label(entity), count);
    give_back_ids(own.first_id, own.id_count);
    own.first_id = take_ids(entity, uint(count));
    own.id_count = uint(count);
    own.ids_since = revision_;
    is_ranked_ = false;
}

void World::renumber_all() {
    ids_ = RangePool(1);
    owners_.clear();
    for (const uint entity : in_scene_order()) {
        Node& own = node(entity);
        const uint first = take_ids(entity, own.id_count);
        if (own.extras) own.extras->component_id = 0;
        if (own.id_count == 0 || std::exchange(own.first_id, first) == first) continue;
        own.ids_since = revision_;
        pending_.mark(entity, change::render_state);
    }
    is_ranked_ = components_are_numbered_ = false;
}

void World::adopt_ids(const World& original, std::span<const uint> twins) {
    ids_ = original.ids_;
    owners_ = original.owners_;
    for (uint& owner : owners_) owner = owner == no_entity ? no_entity : twins[owner];
    for (const uint entity : original.in_scene_order()) {
        Node& twin = node(twins[entity]);
        twin.first_id = original[entity].first_id;
        if (twin.extras && original[entity].extras) twin.extras->component_id = original[entity].extras->component_id;
    }
}

void World::rank_objects() {
    if (std::exchange(is_ranked_, true)) return;
    uint next_rank = 0;
    for (const uint entity : in_scene_order()) {
        Node& own = node(entity);
        if (own.id_count == 0) continue;
        const uint offset = std::max(next_rank, own.first_id) - own.first_id;
        if (std::exchange(own.rank_offset, offset) != offset) pending_.mark(entity, change::dynamic_data);
        next_rank = own.first_id + offset + own.id_count;
    }
}

}  // namespace oriel::scene
