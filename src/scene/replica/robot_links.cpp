#include "scene/replica/robot_links.h"

#include <glm/matrix.hpp>

#include "scene/animation/node_edits.h"

namespace oriel::scene {

bool is_articulated(const World& world, uint entity) {
    const FlatModel* flat = world.flat(entity);
    const Extras* extras = world[entity].extras.get();
    return flat != nullptr && !flat->model.joints.empty() && (extras == nullptr || !extras->copies);
}

RobotLinks find_robot_links(const World& world, uint entity) {
    const ModelData& model = world.flat(entity)->model;
    std::map<uint, std::pair<uint, const JointDrive*>> driven;  // by node
    for (uint joint = 0; joint < model.joints.size(); ++joint) {
        for (const JointDrive& drive : model.joints[joint].drives) driven[drive.node] = {joint, &drive};
    }
    const NodeEdits* edits = world[entity].node_edits();
    const bool is_posed = edits != nullptr && !edits->joint_positions.empty();
    Pose pose;
    world.pose_nodes(entity, world.time(), pose);

    RobotLinks robot{.model_from_node = std::move(pose.model_from_node)};
    for (uint node = 0; node < model.nodes.size(); ++node) {
        const std::optional<uint> above = model.nodes[node].parent;
        const std::optional<uint> parent = above ? robot.link_of_node[*above] : std::nullopt;
        const auto found = driven.find(node);
        robot.link_of_node.push_back(found == driven.end() ? parent : uint(robot.links.size()));
        if (found == driven.end()) continue;

        const auto [joint, drive] = found->second;
        const dmat4& model_from_link = robot.model_from_node[node];
        const dmat4 posed = parent ? robot.links[*parent].link_from_model * model_from_link : model_from_link;
        const dmat4 rest = posed * drive->motion(is_posed ? -edits->joint_positions[joint] : 0);
        robot.links.push_back({parent, posed, glm::inverse(model_from_link), joint,
                               LinkDrive{.rest_turn = dmat3(rest),
                                         .rest_position = rest[3],
                                         .axis = drive->axis,
                                         .ratio = float(drive->ratio),
                                         .slides = drive->slides}});
    }
    return robot;
}

}  // namespace oriel::scene
