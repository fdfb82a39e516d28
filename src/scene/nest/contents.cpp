#include "scene/nest/contents.h"

#include <algorithm>

namespace oriel::scene {
namespace {

/// True if an entity was made from an item of the record's prefab that lies under `parent_item`.
bool comes_from(const World& world, uint entity, const Nest& nest, uint parent_item) {
    const auto [prefab, item] = world[entity].extras->origin;
    return nest.prefab && prefab == nest.prefab->id && item < nest.placed &&
           nest.prefab->items[item].parent == parent_item;
}

void place_tree(World& world, const EntityTree& tree, uint parent) {
    const uint entity = place_entity(world, tree.snapshot, parent);
    for (const EntityTree& child : tree.children) place_tree(world, child, entity);
}

EntityTree take_tree(const World& world, uint entity) {
    EntityTree tree{take_packed_snapshot(world, entity)};
    tree.snapshot.origin = {};
    for (const uint child : own_children(world, entity)) tree.children.push_back(take_tree(world, child));
    return tree;
}

bool is_unedited(const Nest* packed, const Nest* original) {
    if (packed == nullptr || original == nullptr) return packed == original;
    return packed->context == original->context && packed->stream == original->stream &&
           packed->unread == original->unread && packed->edits == original->edits;
}

/// A prefab shares its graphs with the entities that are placed from it, so their edits show as no difference.
bool has_edited_graph(const EntitySnapshot& snapshot) {
    const auto is_edited = [](const MaterialAsset* material) {
        return material->instance().graph && material->instance().graph->version()->edited;
    };
    return snapshot.mesh_renderer && std::ranges::any_of(snapshot.mesh_renderer->replacements(), is_edited);
}

/// The children that a placement adds come after those of the prefab, although they may have been placed before.
void put_before_added(World& world, uint entity) {
    const Extras& own = *world[entity].extras;
    uint first_added = no_entity;
    for (uint other = own.previous_sibling;
         other != no_entity && world[other].extras->origin.prefab != own.origin.prefab;
         other = world[other].extras->previous_sibling) {
        first_added = other;
    }
    if (first_added != no_entity) world.put_before(entity, first_added);
}

}  // namespace

NestContents::NestContents(const World& world, uint holder)
    : holder_(holder), nest_(world[holder].extras->nest), handles_(nest_->prefab ? nest_->prefab->items.size() : 0) {
    std::vector<std::pair<uint, uint>> parents;  // an entity and its item
    if (nest_->placed > 0) parents.emplace_back(holder, Prefab::no_item);
    while (!parents.empty()) {
        const auto [parent, parent_item] = parents.back();
        parents.pop_back();
        for (const uint child : world.children(parent)) {
            const uint item = world[child].extras->origin.item;
            if (!comes_from(world, child, *nest_, parent_item) || handles_[item].entity != no_entity) continue;
            handles_[item] = {child, world.generation(child)};
            if (world[child].extras->first_child != no_entity) parents.emplace_back(child, item);
        }
    }
}

uint NestContents::parent_of(const World& world, uint item) const {
    const uint parent = nest_->prefab->items[item].parent;
    return parent == Prefab::no_item ? holder_ : entity_of(world, parent);
}

uint NestContents::entity_of(const World& world, uint item) const {
    const auto [entity, generation] = handles_[item];
    if (entity == no_entity || world.generation(entity) != generation || world[entity].parent() == no_entity)
        return no_entity;
    return world[entity].parent() == parent_of(world, item) ? entity : no_entity;
}

bool NestContents::contains(const World& world, uint entity) const {
    const uint item = world[entity].extras->origin.item;
    return item < handles_.size() && entity_of(world, item) == entity;
}

void NestContents::store(World& world, Nest nest) {
    nest_ = std::make_shared<const Nest>(std::move(nest));
    world.set_nest(holder_, nest_);
}

std::size_t NestContents::place(World& world, std::size_t count) {
    Nest nest = *nest_;
    const std::vector<Prefab::Item>& items = nest.prefab->items;
    count = std::min(count, items.size() - nest.placed);
    for (std::size_t done = 0; done < count; ++done) {
        const uint item = nest.placed++;
        const auto found = nest.edits.extract(item);
        const NestEdit* edit = found ? found.mapped().get() : nullptr;
        const uint parent = parent_of(world, item);
        if (parent == no_entity || (edit != nullptr && !edit->state)) continue;
        const uint entity = place_entity(world, edit != nullptr ? *edit->state : items[item].snapshot, parent);
        world.extras(entity).origin = items[item].snapshot.origin;
        put_before_added(world, entity);
        handles_[item] = {entity, world.generation(entity)};
        for (const EntityTree& tree : edit != nullptr ? std::span(edit->added) : std::span<const EntityTree>())
            place_tree(world, tree, entity);
    }
    store(world, std::move(nest));
    return count;
}

void NestContents::note_edit(const World& world, uint item, Nest& nest) const {
    const EntitySnapshot& original = nest_->prefab->items[item].snapshot;
    std::optional<EntitySnapshot> state;
    std::vector<EntityTree> added;
    if (const uint entity = entity_of(world, item); entity != no_entity) {
        state = take_packed_snapshot(world, entity);
        for (const uint child : own_children(world, entity)) {
            if (!contains(world, child)) added.push_back(take_tree(world, child));
        }
        if (added.empty() && state->matches(original) && is_unedited(state->nest.get(), original.nest.get()) &&
            !has_edited_graph(*state))
            return;
    } else if (parent_of(world, item) == no_entity) {
        return;
    }
    nest.edits[item] = std::make_shared<const NestEdit>(
        NestEdit{nest_->prefab->path_of(item), original, std::move(state), std::move(added)});
}

std::size_t NestContents::take_away(World& world, std::size_t count) {
    Nest nest = *nest_;
    count = std::min<std::size_t>(count, nest.placed);
    for (std::size_t done = 0; done < count; ++done) {
        const uint item = --nest.placed;
        note_edit(world, item, nest);
        if (const uint entity = entity_of(world, item); entity != no_entity) world.destroy(entity);
    }
    store(world, std::move(nest));
    return count;
}

Nest NestContents::packed(const World& world) const {
    Nest nest = *nest_;
    while (nest.placed > 0) note_edit(world, --nest.placed, nest);
    return nest;
}

uint place_entity(World& world, const EntitySnapshot& snapshot, uint parent) {
    const uint entity = world.create();
    world.set_parent(entity, parent);
    apply_snapshot(world, entity, snapshot);
    complete_nest(world, entity);
    return entity;
}

void complete_nest(World& world, uint entity) {
    const Nest* nest = world[entity].nest();
    if (nest == nullptr || !nest->prefab || nest->is_complete() || (nest->stream && world.is_streaming)) return;
    NestContents(world, entity).place(world, nest->prefab->items.size());
}

void complete_nest_around(World& world, uint entity) {
    const uint holder = holder_of(world, entity);
    if (holder == no_entity || world[holder].nest()->is_complete()) return;
    NestContents(world, holder).place(world, world[holder].nest()->prefab->items.size());
}

void restore_snapshot(World& world, uint entity, EntitySnapshot snapshot) {
    const Nest* live = world[entity].nest();
    if (live != nullptr && snapshot.nest && live->context == snapshot.nest->context &&
        live->file == snapshot.nest->file) {
        Nest kept = *live;
        kept.stream = snapshot.nest->stream;
        snapshot.nest = std::make_shared<const Nest>(std::move(kept));
    }
    apply_snapshot(world, entity, snapshot);
}

EntitySnapshot take_packed_snapshot(const World& world, uint entity) {
    EntitySnapshot snapshot = take_snapshot(world, entity);
    if (snapshot.nest) snapshot.nest = std::make_shared<const Nest>(NestContents(world, entity).packed(world));
    // A file with an attachment that finds no node would not load, and the entity stands as it would without it.
    if (world.is_attached_to_nothing(entity)) snapshot.attach_to.clear();
    return snapshot;
}

std::vector<uint> own_children(const World& world, uint entity) {
    std::vector<uint> children = world.children(entity);
    const Nest* nest = world[entity].nest();
    std::set<uint> seen;
    std::erase_if(children, [&](uint child) {
        return nest != nullptr && comes_from(world, child, *nest, Prefab::no_item) &&
               seen.insert(world[child].extras->origin.item).second;
    });
    return children;
}

uint holder_of(const World& world, uint entity) {
    const uint parent = world[entity].parent();
    if (parent == no_entity || world[entity].extras->origin.prefab == 0) return no_entity;
    const Nest* own = world[parent].nest();
    const bool is_root = own != nullptr && comes_from(world, entity, *own, Prefab::no_item);
    const uint holder = is_root ? parent : holder_of(world, parent);
    if (holder == no_entity ||
        (!is_root && !comes_from(world, entity, *world[holder].nest(), world[parent].extras->origin.item)))
        return no_entity;
    // Of several copies of an item, the first stands for it.
    const Origin& origin = world[entity].extras->origin;
    for (uint other = world[entity].extras->previous_sibling; other != no_entity;
         other = world[other].extras->previous_sibling) {
        const Origin& others = world[other].extras->origin;
        if (others.prefab == origin.prefab && others.item == origin.item) return no_entity;
    }
    return holder;
}

}  // namespace oriel::scene
