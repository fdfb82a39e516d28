#include "asset/import/gltf/hierarchy.h"

#include <algorithm>
#include <numeric>

#include "asset/input_limits.h"

namespace oriel::gltf {

Hierarchy::Hierarchy(Document& document)
    : document_(document), fields_(document.root()["nodes"]), entries_(fields_.size()), roots_(read_scene()) {
    for (const uint root : roots_) link_below(root, true);
    // A root that also lies below another is drawn there.
    std::erase_if(roots_, [&](uint root) { return entries_[root].parent.has_value(); });
    check_counts();
}

std::vector<uint> Hierarchy::read_nodes(const JsonCursor& owner, std::string_view key, bool is_in_scene) {
    Diagnostics unreported;
    Diagnostics& diagnostics = is_in_scene ? document_.diagnostics() : unreported;
    std::vector<uint> nodes;
    std::set<uint> listed;
    diagnostics.tolerate_loss("they are left out", [&] {
        for (const JsonCursor& reference : owner[key].items()) {
            diagnostics.tolerate_loss("it is left out", [&] {
                if (const uint node = reference.index_into(fields_); listed.insert(node).second) nodes.push_back(node);
            });
        }
    });
    return nodes;
}

/// Without a scene, every node is listed.
std::vector<uint> Hierarchy::read_scene() {
    const JsonCursor& root = document_.root();
    Diagnostics& diagnostics = document_.diagnostics();
    JsonCursor scene;
    const bool is_readable = diagnostics.tolerate("every node is drawn", [&] {
        scene = root["scenes"].at(0);
        if (root["scene"]) {
            diagnostics.tolerate("the first scene is drawn",
                                 [&] { scene = document_.follow(root["scene"], "scenes"); });
        }
        scene["nodes"].size();
    });
    if (is_readable && scene) return read_nodes(scene, "nodes", true);
    std::vector<uint> all(entries_.size());
    std::iota(all.begin(), all.end(), 0u);
    return all;
}

double Hierarchy::own_instances(uint node) const {
    const JsonCursor field = fields_.at(node);
    if (!field.lenient()["mesh"]) return 0;
    std::uint64_t primitives = 0, copies = 1;
    Diagnostics().tolerate("it is reported where it is read", [&] {
        primitives = document_.follow(field["mesh"], "meshes")["primitives"].size();
        for (const char* name : {"TRANSLATION", "ROTATION", "SCALE"}) {
            const JsonCursor index = field["extensions"]["EXT_mesh_gpu_instancing"]["attributes"][name];
            if (index) copies = std::max(copies, document_.follow(index, "accessors")["count"].integer());
        }
    });
    return double(std::max<std::uint64_t>(primitives, 1)) * double(copies);
}

void Hierarchy::link_below(uint root, bool is_in_scene) {
    struct Step {
        uint node;
        std::vector<uint> pending;  // its children, last first
    };
    std::vector<Step> path;
    const auto enter = [&](uint node) {
        entries_[node].visit = Visit::under_way;
        if (is_in_scene) entries_[node].instances = own_instances(node);
        path.push_back({node, read_nodes(fields_.at(node), "children", is_in_scene)});
        std::ranges::reverse(path.back().pending);
    };
    if (entries_[root].visit == Visit::not_yet) enter(root);
    while (!path.empty()) {
        Step& step = path.back();
        Entry& entry = entries_[step.node];
        if (step.pending.empty()) {
            entry.visit = Visit::done;
            path.pop_back();
            continue;
        }
        const uint index = step.pending.back();
        Entry& child = entries_[index];
        if (child.visit == Visit::not_yet) {
            enter(index);
            continue;
        }
        step.pending.pop_back();
        if (!is_in_scene && in_scene_[index]) continue;
        if (child.visit == Visit::under_way) {
            document_.warn(fields_.at(step.node)["children"],
                           fmt::format("has node {}, which closes a cycle; that link is dropped", index));
            continue;
        }
        if (!child.parent) child.parent = step.node;
        entry.children.push_back(index);
        entry.nodes += child.nodes;
        entry.instances += child.instances;
        entry.levels = std::max(entry.levels, child.levels + 1);
    }
}

void Hierarchy::check_counts() const {
    double nodes = 0, instances = 0;
    for (const uint root : roots_) {
        const Entry& entry = entries_[root];
        const JsonCursor field = fields_.at(root);
        if (entry.levels > limits::node_depth) {
            field.refuse("nests deeper than the limit of {} nodes", limits::node_depth);
        }
        nodes += entry.nodes;
        instances += entry.instances;
        if (nodes > double(limits::nodes)) field.refuse("takes the scene past the limit of {} nodes", limits::nodes);
        if (instances > double(limits::instances)) {
            field.refuse("takes the scene past the limit of {} instances", limits::instances);
        }
    }
}

std::optional<uint> Hierarchy::parent(uint node) {
    if (in_scene_.empty()) {
        for (const Entry& entry : entries_) in_scene_.push_back(entry.visit == Visit::done);
        for (uint other = 0; other < entries_.size(); ++other) link_below(other, false);
    }
    return entries_[node].parent;
}

}  // namespace oriel::gltf
