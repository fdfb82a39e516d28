#include "asset/gltf/nodes.h"

#include <algorithm>
#include <map>

#include "asset/gltf/node_parts.h"
#include "asset/input_limits.h"

namespace oriel::gltf {
namespace {

/// All the nodes of a file, checked to be a forest.
struct Hierarchy {
    struct Entry {
        std::optional<uint> parent;
        std::vector<uint> children;
        uint depth = 0;  // 1 for a root
        dmat4 parent_from_node{1};
        dmat4 scene_from_node{1};
    };
    std::vector<Entry> entries;
    std::vector<uint> roots;

    /// `from` and all below it, each before its children and otherwise in the file's order.
    std::vector<uint> walk(const std::vector<uint>& from) const {
        std::vector<uint> order, pending(from.rbegin(), from.rend());
        while (!pending.empty()) {
            order.push_back(pending.back());
            pending.pop_back();
            pending.insert(pending.end(), entries[order.back()].children.rbegin(),
                           entries[order.back()].children.rend());
        }
        return order;
    }
};

bool fits_floats(const dmat4& matrix) {
    const dvec4 largest(std::numeric_limits<float>::max());
    for (int column = 0; column < 4; ++column) {
        if (!glm::all(glm::lessThanEqual(glm::abs(matrix[column]), largest))) return false;
    }
    return true;
}

Hierarchy read_hierarchy(const Field& nodes) {
    Hierarchy hierarchy{std::vector<Hierarchy::Entry>(nodes.size())};
    std::vector<Hierarchy::Entry>& entries = hierarchy.entries;
    for (uint node = 0; node < entries.size(); ++node) {
        for (const Field& reference : nodes.at(node)["children"].items()) {
            const uint child = reference.index_into(nodes);
            if (entries[child].parent) {
                reference.fail("is {}, already a child of node {}; a second parent or a cycle is not allowed", child,
                               *entries[child].parent);
            }
            entries[child].parent = node;
            entries[node].children.push_back(child);
        }
    }
    for (uint node = 0; node < entries.size(); ++node) {
        if (!entries[node].parent) hierarchy.roots.push_back(node);
    }
    const Hierarchy::Entry above_roots;
    for (const uint node : hierarchy.walk(hierarchy.roots)) {
        const Field field = nodes.at(node);
        Hierarchy::Entry& entry = entries[node];
        const Hierarchy::Entry& parent = entry.parent ? entries[*entry.parent] : above_roots;
        entry.depth = parent.depth + 1;
        entry.parent_from_node = read_node_transform(field);
        entry.scene_from_node = parent.scene_from_node * entry.parent_from_node;
        if (entry.depth > limits::node_depth) field.fail("nests deeper than the limit of {} nodes", limits::node_depth);
        if (!fits_floats(entry.scene_from_node)) field.fail("has a transform that, with its parents', overflows");
    }
    const auto unreached = std::ranges::find(entries, 0, &Hierarchy::Entry::depth);
    if (unreached != entries.end()) nodes.at(unreached - entries.begin()).fail("lies in or below a cycle of nodes");
    return hierarchy;
}

std::vector<uint> read_scene_roots(const Document& document, const Hierarchy& hierarchy) {
    const Field& root = document.root();
    const Field scene = root["scene"] ? document.follow(root["scene"], "scenes") : root["scenes"].at(0);
    if (!scene) return hierarchy.roots;
    std::vector<uint> roots;
    std::vector<bool> listed(hierarchy.entries.size());
    for (const Field& reference : scene["nodes"].items()) {
        const uint node = reference.index_into(root["nodes"]);
        if (const auto parent = hierarchy.entries[node].parent) {
            reference.fail("is {}, which is not a root but a child of node {}", node, *parent);
        }
        if (!listed[node]) roots.push_back(node);
        listed[node] = true;
    }
    return roots;
}

std::vector<dmat4> read_joints(Document& document, const Field& skin, const Hierarchy& hierarchy) {
    const std::vector<Field> references = skin["joints"].items();
    const Field inverse_binds = skin["inverseBindMatrices"];
    const std::vector<mat4> joint_from_mesh = inverse_binds ? read_values(document, inverse_binds, {16}).as<mat4>()
                                                            : std::vector<mat4>(references.size(), mat4(1));
    if (joint_from_mesh.size() < references.size()) {
        inverse_binds.fail("has {} matrices for {} joints", joint_from_mesh.size(), references.size());
    }
    std::vector<dmat4> joints;
    for (std::size_t i = 0; i < references.size(); ++i) {
        const uint node = references[i].index_into(document.root()["nodes"]);
        joints.push_back(hierarchy.entries[node].scene_from_node * dmat4(joint_from_mesh[i]));
        if (!fits_floats(joints.back())) inverse_binds.fail("has a value that is NaN or too large, in matrix {}", i);
    }
    return joints;
}

/// Collects the distinct pairs of mesh and pose.
struct MeshUses {
    std::vector<MeshUse> uses;
    std::map<std::pair<std::string, std::string>, uint> known;

    uint add(Document& document, const Field& node, const Hierarchy& hierarchy) {
        const Field mesh = document.follow(node["mesh"], "meshes");
        const Field weights = node["weights"] ? node["weights"] : mesh["weights"];
        MeshUse use{.mesh = mesh, .pose_key = weights.dump() + node["skin"].dump()};
        const auto [entry, is_new] = known.try_emplace({mesh.pointer(), use.pose_key}, uint(uses.size()));
        if (!is_new) return entry->second;
        for (const Field& weight : weights.items()) use.pose.morph_weights.push_back(float(weight.number()));
        if (node["skin"]) use.pose.joints = read_joints(document, document.follow(node["skin"], "skins"), hierarchy);
        uses.push_back(std::move(use));
        return entry->second;
    }
};

void read_light_and_camera(const Document& document, const Field& field, ModelData::Node& node) {
    if (const Field index = field.extension("KHR_lights_punctual")["light"]) {
        const Field lights = document.root().extension("KHR_lights_punctual")["lights"];
        node.light = read_light(lights.at(index.index_into(lights)));
    }
    if (field["camera"]) {
        const Field camera = document.follow(field["camera"], "cameras");
        node.camera = read_camera(camera);
        node.camera_name = camera["name"].text(node.name);
    }
}

}  // namespace

FlatScene flatten_scene(Document& document) {
    const Field fields = document.root()["nodes"];
    const Hierarchy hierarchy = read_hierarchy(fields);
    std::vector<ModelData::Node> nodes, skinned;
    std::vector<uint> flat_index(fields.size());
    MeshUses meshes;
    for (const uint index : hierarchy.walk(read_scene_roots(document, hierarchy))) {
        const Field field = fields.at(index);
        const Hierarchy::Entry& entry = hierarchy.entries[index];
        ModelData::Node node{.name = std::string(field["name"].text("")), .parent_from_node = entry.parent_from_node};
        if (entry.parent) node.parent = flat_index[*entry.parent];
        read_light_and_camera(document, field, node);
        if (field["mesh"] && field["skin"]) {
            // Only its joints place a skinned mesh, so it gets a root of its own; the node still moves its children.
            skinned.push_back({.name = node.name, .mesh = meshes.add(document, field, hierarchy)});
        } else if (field["mesh"]) {
            std::optional<std::vector<dmat4>> copies = read_copies(document, field);
            if (!copies || !copies->empty()) node.mesh = meshes.add(document, field, hierarchy);
            if (copies) node.copies = std::move(*copies);
        }
        flat_index[index] = uint(nodes.size());
        nodes.push_back(std::move(node));
    }
    nodes.insert(nodes.end(), skinned.begin(), skinned.end());

    if (const Field animations = document.root()["animations"]; animations.size() > 0) {
        document.warn(animations, "are not played; the model is drawn in its rest pose");
    } else if (!skinned.empty()) {
        document.warn(document.root()["skins"], "are fixed in their rest pose");
    }
    return {std::move(nodes), std::move(meshes.uses)};
}

}  // namespace oriel::gltf
