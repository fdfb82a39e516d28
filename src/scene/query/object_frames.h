// The spaces in which the output `object_position` gives its points.
#pragma once

#include "proxy/object_frame_data.h"
#include "scene/world/world.h"

namespace oriel::scene {

/// The space of what has an object's class: a copy of an entity, or a node of that copy's model.
struct ObjectSpace {
    uint entity = 0;
    std::optional<uint> node;
    dmat4 entity_from_space{1};
};

/// Finds the spaces of the objects of one entity with a mesh renderer, in a settled world.
class ObjectSpaces {
public:
    ObjectSpaces(const World& world, uint entity, bool inherits_classes);

    ObjectSpace of(uint copy, uint piece) const;

private:
    const World& world_;
    uint entity_;
    uint owner_;  // of the class that it has or inherits, or else itself
    Pose pose_;   // only if some nodes have classes of their own
    std::vector<uint> node_of_entry_;
};

/// Returns a frame for each object of a settled world's meshes and models, by rising ids. Its space is not scaled.
std::shared_ptr<const std::vector<ObjectFrame>> object_frames(const World& world, bool inherits_classes);

}  // namespace oriel::scene
