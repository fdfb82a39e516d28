#include "asset/import/gltf/nodes.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "asset/import/gltf/hierarchy.h"
#include "asset/import/gltf/node_contents.h"
#include "asset/import/transforms.h"
#include "asset/input_limits.h"

namespace oriel::gltf {
namespace {

/// Reads a skin, whose joints are still numbered as the file's nodes.
SkinData read_skin(Document& document, const JsonCursor& field) {
    const JsonCursor joints = field["joints"].required(), inverse_binds = field["inverseBindMatrices"];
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
        if (!fits_floats(dmat4(joint_from_mesh[i]))) {
            inverse_binds.fail("has a value that is NaN or too large, in matrix {}", i);
        }
        skin.joints.push_back(node);
        skin.joint_from_mesh.emplace_back(glm::dmat4x3(dmat4(joint_from_mesh[i])));
    }
    return skin;
}

bool is_skinned(Document& document, const JsonCursor& node, const JsonCursor& mesh) {
    if (!node["skin"]) return false;
    const auto has_joints = [](const JsonCursor& primitive) { return bool(primitive["attributes"]["JOINTS_0"]); };
    if (std::ranges::any_of(mesh.lenient()["primitives"].items(), has_joints)) return true;
    document.warn(node["skin"], "is given for a mesh that has no JOINTS_0; it is drawn without the skin");
    return false;
}

void add_light(Document& document, const JsonCursor& field, ModelData::Node& node) {
    document.diagnostics().tolerate("the light is left out", [&] {
        const JsonCursor index = field["extensions"]["KHR_lights_punctual"]["light"];
        if (!index) return;
        const JsonCursor lights = document.root()["extensions"]["KHR_lights_punctual"]["lights"];
        node.light = read_light(lights.at(index.index_into(lights)).lenient());
    });
}

void add_camera(Document& document, const JsonCursor& field, ModelData::Node& node) {
    if (!field["camera"]) return;
    document.diagnostics().tolerate("the camera is left out", [&] {
        const JsonCursor camera = document.follow(field["camera"], "cameras").lenient();
        node.camera = read_camera(document, camera);
        node.camera_name = camera["name"].text(node.name);
    });
}

class Flattener {
public:
    explicit Flattener(Document& document)
        : document_(document),
          diagnostics_(document.diagnostics()),
          fields_(document.root()["nodes"]),
          hierarchy_(document) {}

    FlatScene flatten() {
        scene_.flat_index.resize(fields_.size());
        add_offset();
        add_scene();
        // Joints may lie anywhere, so meshes are read once all the nodes are in place.
        for (const std::pair<uint, uint>& node : with_meshes_) {
            diagnostics_.tolerate_loss("its mesh is left out", [&] { read_mesh(fields_.at(node.first), node.second); });
        }
        return std::move(scene_);
    }

private:
    struct Targets {
        std::size_t count = 0;
        bool fixed = false;
    };

    /// CESIUM_RTC moves the whole scene.
    void add_offset() {
        const JsonCursor center = document_.root().lenient()["extensions"]["CESIUM_RTC"]["center"];
        if (!center) return;
        const dmat4 offset = NodeTrs{.translation = center.vector(dvec3(0))}.matrix();
        scene_.nodes.push_back({.parent_from_node = offset});
        scene_from_nodes_.push_back(offset);
        top_ = 0;
    }

    /// Each node comes before its children, and otherwise in the file's order.
    void add_scene() {
        struct Pending {
            uint index;
            std::optional<uint> parent;
            bool is_visible;
        };
        std::vector<Pending> pending;
        const auto push = [&](const std::vector<uint>& nodes, std::optional<uint> parent, bool is_visible) {
            for (const uint node : nodes | std::views::reverse) pending.push_back({node, parent, is_visible});
        };
        push(hierarchy_.roots(), top_, true);
        while (!pending.empty()) {
            const Pending next = pending.back();
            pending.pop_back();
            uint flat = 0;
            if (!diagnostics_.tolerate_loss("the node and those below it are left out",
                                            [&] { flat = add_node(next.index, next.parent); })) {
                continue;
            }
            const JsonCursor field = fields_.at(next.index).lenient();
            const bool is_visible =
                next.is_visible && field["extensions"]["KHR_node_visibility"]["visible"].boolean(true);
            add_camera(document_, field, scene_.nodes[flat]);
            if (is_visible) add_light(document_, field, scene_.nodes[flat]);
            if (is_visible && field["mesh"]) with_meshes_.emplace_back(next.index, flat);
            push(hierarchy_.children(next.index), flat, is_visible);
        }
    }

    uint add_node(uint index, std::optional<uint> parent) {
        const JsonCursor field = fields_.at(index);
        const dmat4 parent_from_node = read_node_transform(field);
        const dmat4 scene_from_node = parent ? scene_from_nodes_[*parent] * parent_from_node : parent_from_node;
        if (!fits_floats(scene_from_node)) field.fail("has a transform that, with its parents', overflows");
        scene_.flat_index[index].push_back(uint(scene_.nodes.size()));
        scene_.nodes.push_back({.name = std::string(field.lenient()["name"].text("")),
                                .parent = parent,
                                .parent_from_node = parent_from_node});
        scene_from_nodes_.push_back(scene_from_node);
        return scene_.flat_index[index].back();
    }

    uint add_with_ancestors(uint index) {
        std::vector<uint> missing;
        std::optional<uint> node = index;
        for (; node && scene_.flat_index[*node].empty(); node = hierarchy_.parent(*node)) missing.push_back(*node);
        if (missing.size() > limits::node_depth) {
            fields_.at(index).refuse("nests deeper than the limit of {} nodes", limits::node_depth);
        }
        std::optional<uint> flat = node ? scene_.flat_index[*node].front() : top_;
        for (; !missing.empty(); missing.pop_back()) flat = add_node(missing.back(), flat);
        return scene_.flat_index[index].front();
    }

    std::optional<uint> add_skin(const JsonCursor& index) {
        const auto [entry, is_new] = skins_.try_emplace(index.dump());
        std::optional<uint>& added = entry->second;
        if (!is_new) return added;
        diagnostics_.tolerate("its meshes are drawn without the skin", [&] {
            const JsonCursor field = document_.follow(index, "skins");
            SkinData skin = read_skin(document_, field);
            for (std::size_t i = 0; i < skin.joints.size(); ++i) {
                skin.joints[i] = add_with_ancestors(skin.joints[i]);
                if (fits_floats(scene_from_nodes_[skin.joints[i]] * dmat4(skin.joint_from_mesh[i]))) continue;
                field["inverseBindMatrices"].fail("has a value that is NaN or too large, in matrix {}", i);
            }
            added = uint(scene_.skins.size());
            scene_.skins.push_back(std::move(skin));
        });
        return added;
    }

    const Targets& targets_of(const JsonCursor& mesh) {
        if (const auto known = targets_.find(mesh.place()); known != targets_.end()) return known->second;
        Targets found{.fixed = has_fixed_targets(mesh)};
        for (const JsonCursor& primitive : mesh.lenient()["primitives"].items()) {
            const JsonCursor targets = primitive["targets"];
            if (targets.size() > limits::morph_targets) {
                targets.fail("has {} elements, past the limit of {}", targets.size(), limits::morph_targets);
            }
            found.count = std::max(found.count, targets.size());
        }
        return targets_[mesh.place()] = found;
    }

    void read_mesh(const JsonCursor& field, uint flat) {
        const JsonCursor mesh = document_.follow(field["mesh"], "meshes");
        const Targets& targets = targets_of(mesh);
        const std::optional<uint> skin = is_skinned(document_, field, mesh) ? add_skin(field["skin"]) : std::nullopt;
        ModelData::Node& node = scene_.nodes[flat];
        node.skin = skin;
        if (std::optional<std::vector<dmat4>> copies = skin ? std::nullopt : read_copies(document_, field)) {
            if (copies->empty()) return;
            node.copies = std::move(*copies);
        }
        const JsonCursor weights = (field["weights"] ? field["weights"] : mesh["weights"]).lenient();
        for (std::size_t i = 0; i < targets.count; ++i) node.morph_weights.push_back(float(weights.at(i).number(0)));

        Deformer deformer{node.morph_weights};
        if (node.skin) deformer.skin_joints = uint(scene_.skins[*node.skin].joints.size());
        posed_parts_ +=
            (targets.count + deformer.skin_joints.value_or(0)) * std::max<std::uint64_t>(node.copies.size(), 1);
        if (posed_parts_ > limits::posed_parts) {
            field.refuse("takes the scene past the limit of {} joints and morph targets", limits::posed_parts);
        }
        const std::string key = fmt::format("{} {} {}", targets.count, deformer.skin_joints.value_or(~0u),
                                            targets.fixed ? weights.dump() : "");
        const auto [entry, is_new] = uses_.try_emplace({mesh.place(), key}, uint(scene_.meshes.size()));
        if (is_new) scene_.meshes.push_back({mesh, std::move(deformer), key});
        node.mesh = entry->second;
    }

    Document& document_;
    Diagnostics& diagnostics_;
    JsonCursor fields_;
    Hierarchy hierarchy_;
    FlatScene scene_;
    std::optional<uint> top_;  // the parent of the roots
    std::vector<dmat4> scene_from_nodes_;
    std::vector<std::pair<uint, uint>> with_meshes_;  // in the file, and in the scene
    std::map<std::string, std::optional<uint>> skins_;
    std::map<std::string, Targets> targets_;
    std::map<std::pair<std::string, std::string>, uint> uses_;
    std::uint64_t posed_parts_ = 0;
};

}  // namespace

FlatScene flatten_scene(Document& document) {
    return Flattener(document).flatten();
}

}  // namespace oriel::gltf
