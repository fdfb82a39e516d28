// The entities that a nested scene has in a world.
#pragma once

#include <memory>
#include <vector>

#include "scene/nest/nest.h"
#include "scene/world/world.h"

namespace oriel::scene {

/// Which entity stands for each placed item of one holder's prefab. An entity counts only while it has the parent that
/// the prefab gives it. One that has been moved, and a second copy of one, are ordinary entities.
class NestContents {
public:
    /// The entity must hold a nested scene.
    NestContents(const World& world, uint holder);

    /// False once something else has changed the holder's record.
    bool is_current(const World& world) const { return world[holder_].nest() == nest_.get(); }
    bool contains(const World& world, uint entity) const;

    /// Places up to `count` more items, and returns how many. The record must have its prefab.
    std::size_t place(World& world, std::size_t count);
    /// Takes up to `count` items away and keeps their edits, and returns how many.
    std::size_t take_away(World& world, std::size_t count);
    /// The record as it would be with all items taken away.
    Nest packed(const World& world) const;

private:
    struct Handle {
        uint entity = no_entity;
        uint generation = 0;
    };

    uint entity_of(const World& world, uint item) const;
    /// The holder, or the entity of an item's parent.
    uint parent_of(const World& world, uint item) const;
    void note_edit(const World& world, uint item, Nest& nest) const;
    void store(World& world, Nest nest);

    uint holder_;
    std::shared_ptr<const Nest> nest_;
    std::vector<Handle> handles_;  // by item
};

/// Creates an entity from a snapshot, with the entities of its nested scene unless those are to be streamed in.
uint place_entity(World& world, const EntitySnapshot& snapshot, uint parent);

/// Places what is missing of an entity's nested scene, if it has one that is read and is not to be streamed in.
void complete_nest(World& world, uint entity);

/// Places all of the nested scene that an entity belongs to, so that the entity can leave it with all its descendants.
void complete_nest_around(World& world, uint entity);

/// Applies a snapshot without making or destroying any child. A holder's record says which children its scene has at
/// present, so it stays if the snapshot is of the same placement.
void restore_snapshot(World& world, uint entity, EntitySnapshot snapshot);

/// Takes a snapshot that holds all that a file says of an entity, the edits of its nested scene too.
EntitySnapshot take_packed_snapshot(const World& world, uint entity);

/// An entity's children, apart from those that its nested scene has placed.
std::vector<uint> own_children(const World& world, uint entity);

/// The entity whose nested scene has placed this one, or no_entity.
uint holder_of(const World& world, uint entity);

}  // namespace oriel::scene
