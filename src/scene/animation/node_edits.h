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

struct NodeEdits {
    /// Checks the entries against a model. Errors begin with `place`.
    NodeEdits(const FlatModel& flat, std::vector<NodeEntry> given, const std::string& place);

    std::vector<NodeEntry> entries;
    std::map<uint, uint> entry_of_node;
    std::map<uint, LocalTransform> transforms;  // by node
    HostPose pose;
    /// By node: the entry of the nearest of it and its ancestors that has a class. It is empty if none has.
    std::vector<std::optional<uint>> class_entries;

    /// The entry that gives a node its class, or null.
    const NodeEntry* class_entry(uint node) const;
};

}  // namespace oriel::scene
