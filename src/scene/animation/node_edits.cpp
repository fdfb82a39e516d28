#include "scene/animation/node_edits.h"

#include <algorithm>

#include "asset/input_limits.h"
#include "base/error.h"
#include "scene/io/degrees.h"

namespace oriel::scene {
namespace {

LocalTransform posed_transform(const ModelData::Node& node, const NodeEntry& entry, const std::string& place) {
    const LocalTransform rest = decompose(node.parent_from_node);
    const dvec4 rotation = checked_quaternion(entry.rotation.value_or(rest.rotation), place + "/rotation");
    return {entry.position.value_or(rest.position), rotation, entry.scale.value_or(rest.scale)};
}

/// A joint moves its links from where the entries have put them.
void drive_joints(const ModelData& model, std::span<const double> positions, HostPose& pose) {
    for (std::size_t joint = 0; joint < positions.size(); ++joint) {
        for (const JointDrive& drive : model.joints[joint].drives) {
            const auto moved = pose.parent_from_node.try_emplace(drive.node, model.nodes[drive.node].parent_from_node);
            moved.first->second *= drive.motion(positions[joint]);
        }
    }
}

}  // namespace

Fields NodeEntry::fields() {
    using Self = NodeEntry;
    return {field<&Self::name>("name", "The name or the index of one of the model's nodes or joints"),
            field<&Self::position>("position", "The node's origin in its parent node's space. Default: as in the model")
                .in("metres"),
            field<&Self::rotation>("rotation", "The node's rotation, as a unit quaternion. Default: as in the model")
                .in("x, y, z, w"),
            field<&Self::scale>("scale", "The node's scale. Default: as in the model"),
            numbers_field<&Self::weights>("weights", "A weight for each morph target of the node's mesh",
                                          limits::morph_targets)
                .range(-1e6, 1e6),
            field<&Self::visible>("visible", "False hides the meshes and the lights of the node and its descendants"),
            field<&Self::class_id>(
                "class_id",
                "What the classes picture shows for the node and its descendants. Default: the entity's class")};
}

Fields JointEntry::fields() {
    using Self = JointEntry;
    return {field<&Self::name>("name", "The name of one of the robot's joints"),
            field<&Self::position>("position", "The joint's angle in degrees, or how far it has slid in metres")};
}

std::vector<double> joint_positions_of(const FlatModel& flat, std::span<const JointEntry> entries,
                                       const std::string& place) {
    std::vector<double> positions(entries.empty() ? 0 : flat.model.joints.size());
    std::vector<bool> is_named(positions.size());
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const JointEntry& entry = entries[index];
        const std::string inner = fmt::format("{}/{}", place, index);
        const uint joint = referred_from(inner + "/name", [&] { return flat.find_joint(entry.name); });
        if (is_named[joint]) fail("{} names the joint \"{}\" again; give it one entry", inner, entry.name);
        is_named[joint] = true;
        positions[joint] = flat.model.joints[joint].slides() ? entry.position : glm::radians(entry.position);
    }
    return positions;
}

std::vector<JointEntry> joint_entries_of(const FlatModel& flat, std::span<const double> positions) {
    std::vector<JointEntry> entries;
    for (std::size_t index = 0; index < positions.size(); ++index) {
        const JointData& joint = flat.model.joints[index];
        if (positions[index] == 0) continue;
        entries.push_back({joint.name, joint.slides() ? positions[index] : degrees_of(positions[index])});
    }
    return entries;
}

NodeEdits::NodeEdits(const FlatModel& flat, std::vector<NodeEntry> given, std::vector<double> positions,
                     const std::string& place)
    : entries(std::move(given)), joint_positions(std::move(positions)) {
    const std::vector<ModelData::Node>& nodes = flat.model.nodes;
    if (!std::ranges::all_of(entries, &NodeEntry::visible)) pose.hidden.resize(nodes.size());
    if (std::ranges::any_of(entries, [](const NodeEntry& entry) { return entry.class_id != 0; }))
        class_entries.resize(nodes.size());
    for (uint index = 0; index < entries.size(); ++index) {
        const NodeEntry& entry = entries[index];
        const std::string inner = fmt::format("{}/{}", place, index);
        const uint node = referred_from(inner + "/name", [&] { return flat.find_node(entry.name); });
        if (!entry_of_node.emplace(node, index).second)
            fail("{} names the node \"{}\" again; give it one entry", inner, entry.name);
        if (entry.position || entry.rotation || entry.scale) {
            transforms[node] = posed_transform(nodes[node], entry, inner);
            pose.parent_from_node[node] = transforms[node].matrix();
        }
        if (!entry.weights.empty() && entry.weights.size() != flat.rig.morph_count(node)) {
            fail("{}/weights has {} numbers, but the node has {} morph targets", inner, entry.weights.size(),
                 flat.rig.morph_count(node));
        }
        if (!entry.weights.empty()) pose.morph_weights[node].assign(entry.weights.begin(), entry.weights.end());
        if (!entry.visible) pose.hidden[node] = true;
        if (entry.class_id != 0) class_entries[node] = index;
    }
    drive_joints(flat.model, joint_positions, pose);
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        const std::optional<uint> parent = nodes[node].parent;
        if (parent && !pose.hidden.empty() && pose.hidden[*parent]) pose.hidden[node] = true;
        if (parent && !class_entries.empty() && !class_entries[node]) class_entries[node] = class_entries[*parent];
    }
}

const NodeEntry* NodeEdits::class_entry(uint node) const {
    const std::optional<uint> index = class_entries.empty() ? std::nullopt : class_entries[node];
    return index ? &entries[*index] : nullptr;
}

}  // namespace oriel::scene
