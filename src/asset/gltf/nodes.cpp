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

/// Its joints are still the file's nodes.
SkinData read_skin(Document& document, const Field& field, const Hierarchy& hierarchy) {
    const Field joints = field["joints"].required(), inverse_binds = field["inverseBindMatrices"];
    if (joints.size() > limits::skin_joints) {
        joints.fail("has {} elements, past the limit of {}", joints.size(), limits::skin_joints);
    }
    const std::vector<mat4> joint_from_mesh = inverse_binds ? read_values(document, inverse_binds, {16}).as<mat4>()
                                                            : std::vector<mat4>(joints.size(), mat4(1));
    if (joint_from_mesh.size() < joints.size()) {
        inverse_binds.fail("has {} matrices for {} joints", joint_from_mesh.size(), joints.size());
    }
    SkinData skin;
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const uint node = joints.at(i).index_into(document.root()["nodes"]);
        if (!fits_floats(hierarchy.entries[node].scene_from_node * dmat4(joint_from_mesh[i]))) {
            inverse_binds.fail("has a value that is NaN or too large, in matrix {}", i);
        }
        skin.joints.push_back(node);
        skin.joint_from_mesh.emplace_back(glm::dmat4x3(dmat4(joint_from_mesh[i])));
    }
    return skin;
}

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

class Flattener {
public:
    explicit Flattener(Document& document)
        : document_(document), fields_(document.root()["nodes"]), hierarchy_(read_hierarchy(fields_)) {}

    FlatScene flatten() {
        scene_.flat_index.resize(fields_.size());
        for (const uint index : hierarchy_.walk(read_scene_roots(document_, hierarchy_))) {
            const Field field = fields_.at(index);
            ModelData::Node& node = add_node(index);
            read_light_and_camera(document_, field, node);
            if (field["mesh"]) read_mesh(field, node);
        }
        for (SkinData& skin : scene_.skins) {
            for (uint& joint : skin.joints) joint = add_with_ancestors(joint);
        }
        return std::move(scene_);
    }

private:
    struct Targets {
        std::size_t count = 0;
        bool fixed = false;
    };

    ModelData::Node& add_node(uint index) {
        const Hierarchy::Entry& entry = hierarchy_.entries[index];
        scene_.flat_index[index] = uint(scene_.nodes.size());
        scene_.nodes.push_back({.name = std::string(fields_.at(index)["name"].text("")),
                                .parent = entry.parent ? scene_.flat_index[*entry.parent] : std::nullopt,
                                .parent_from_node = entry.parent_from_node});
        return scene_.nodes.back();
    }

    uint add_with_ancestors(uint index) {
        std::vector<uint> missing;
        for (std::optional node = index; node && !scene_.flat_index[*node]; node = hierarchy_.entries[*node].parent) {
            missing.push_back(*node);
        }
        for (; !missing.empty(); missing.pop_back()) add_node(missing.back());
        return *scene_.flat_index[index];
    }

    uint add_skin(const Field& index) {
        const Field field = document_.follow(index, "skins");
        const auto [entry, is_new] = skins_.try_emplace(index.integer(), uint(scene_.skins.size()));
        if (is_new) scene_.skins.push_back(read_skin(document_, field, hierarchy_));
        return entry->second;
    }

    const Targets& targets_of(const Field& mesh) {
        const auto [entry, is_new] = targets_.try_emplace(mesh.pointer());
        if (!is_new) return entry->second;
        for (const Field& primitive : mesh["primitives"].items()) {
            const Field targets = primitive["targets"];
            if (targets.size() > limits::morph_targets) {
                targets.fail("has {} elements, past the limit of {}", targets.size(), limits::morph_targets);
            }
            entry->second.count = std::max(entry->second.count, targets.size());
        }
        entry->second.fixed = has_fixed_targets(mesh);
        return entry->second;
    }

    void read_mesh(const Field& field, ModelData::Node& node) {
        const Field mesh = document_.follow(field["mesh"], "meshes");
        if (field["skin"]) {
            node.skin = add_skin(field["skin"]);
        } else if (std::optional<std::vector<dmat4>> copies = read_copies(document_, field)) {
            if (copies->empty()) return;
            node.copies = std::move(*copies);
        }
        const Targets& targets = targets_of(mesh);
        const Field weights = field["weights"] ? field["weights"] : mesh["weights"];
        for (std::size_t i = 0; i < targets.count; ++i) node.morph_weights.push_back(float(weights.at(i).number(0)));

        Deformer deformer{node.morph_weights};
        if (node.skin) deformer.skin_joints = uint(scene_.skins[*node.skin].joints.size());
        posed_parts_ +=
            (targets.count + deformer.skin_joints.value_or(0)) * std::max<std::uint64_t>(node.copies.size(), 1);
        if (posed_parts_ > limits::posed_parts) {
            field.fail("takes the scene past the limit of {} joints and morph targets", limits::posed_parts);
        }
        const std::string key = fmt::format("{} {} {}", targets.count, deformer.skin_joints.value_or(~0u),
                                            targets.fixed ? weights.dump() : "");
        const auto [entry, is_new] = uses_.try_emplace({mesh.pointer(), key}, uint(scene_.meshes.size()));
        if (is_new) scene_.meshes.push_back({mesh, std::move(deformer), key});
        node.mesh = entry->second;
    }

    Document& document_;
    Field fields_;
    Hierarchy hierarchy_;
    FlatScene scene_;
    std::map<std::uint64_t, uint> skins_;
    std::map<std::string, Targets> targets_;
    std::map<std::pair<std::string, std::string>, uint> uses_;
    std::uint64_t posed_parts_ = 0;
};

}  // namespace

FlatScene flatten_scene(Document& document) {
    return Flattener(document).flatten();
}

}  // namespace oriel::gltf
