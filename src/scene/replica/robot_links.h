// The moving links of a robot, as the nodes that its replicas have for them.
#pragma once

#include "proxy/replica_data.h"
#include "scene/world/world.h"

namespace oriel::scene {

/// A link that a joint moves. Everything that is fixed to it moves with it.
struct RobotLink {
    std::optional<uint> parent;  // an earlier link; without one, the link hangs from the entity
    dmat4 parent_from_link{1};   // in the entity's current pose
    dmat4 link_from_model{1};    // likewise
    uint joint = 0;
    LinkDrive drive{};  // without its robot and its column
};

struct RobotLinks {
    std::vector<RobotLink> links;
    std::vector<std::optional<uint>> link_of_node;  // for each node of the model, the link that it moves with
    std::vector<dmat4> model_from_node;
};

/// True if the entity has joints that replicas can set. Each of its copies would need links of its own.
bool is_articulated(const World& world, uint entity);

RobotLinks find_robot_links(const World& world, uint entity);

}  // namespace oriel::scene
