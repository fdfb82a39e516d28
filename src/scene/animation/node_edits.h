// What an entity changes about single nodes of its model.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/fields.h"
#include "scene/assets/flat_model.h"
#include "scene/world/transform.h"

namespace oriel::scene {

struct NodeEntry {
    std::string name;
    std::optional<dvec3> position;
    std::optional<dvec4> rotation;
    std::optional<dvec3> scale;
    std::vector<double> weights;
    bool visible = true;
    uint class_id = 0;

    bool operator==(const NodeEntry&) const = default;

    static Fields fields();
};

struct JointEntry {
    std::string name;
    double position = 0;  // in degrees or metres

    static Fields fields();
};

/// Returns the position of each of a model's joints, or none if there are no entries. Errors begin with `place`.
std::vector<double> joint_positions_of(const FlatModel& flat, std::span<const JointEntry> entries,
                                       const std::string& place);
/// Returns an entry for each joint that is not at 0.
std::vector<JointEntry> joint_entries_of(const FlatModel& flat, std::span<const double> positions);

struct NodeEdits {
    /// Checks the entries against a model. Errors begin with `place`.
    NodeEdits(const FlatModel& flat, std::vector<NodeEntry> given, std::vector<double> positions,
              const std::string& place);

    std::vector<NodeEntry> entries;
    std::vector<double> joint_positions;  // none, or one for each joint of the model, in radians or metres
    std::map<uint, uint> entry_of_node;
    std::map<uint, LocalTransform> transforms;  // by node
    HostPose pose;
    /// By node: the entry of the nearest of it and its ancestors that has a class. It is empty if none has.
    std::vector<std::optional<uint>> class_entries;

    /// The entry that gives a node its class, or null.
    const NodeEntry* class_entry(uint node) const;
};

}  // namespace oriel::scene
