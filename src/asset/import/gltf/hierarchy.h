#pragma once

#include "asset/import/gltf/document.h"

namespace oriel::gltf {

/// The parents and children of a file's nodes. glTF requires trees, but real files break that rule. Here a node may
/// have several parents, a root of the scene may have a parent outside it, and a link that closes a cycle is dropped.
class Hierarchy {
public:
    /// Refuses a scene that is past the limits on nodes and instances.
    explicit Hierarchy(Document& document);

    /// Returns the root nodes of the default scene.
    const std::vector<uint>& roots() const { return roots_; }
    const std::vector<uint>& children(uint node) const { return entries_[node].children; }

    /// Returns a node's first parent. The node may lie outside the default scene.
    std::optional<uint> parent(uint node);

private:
    enum class Visit { not_yet, under_way, done };
    struct Entry {
        Visit visit = Visit::not_yet;
        std::optional<uint> parent;
        std::vector<uint> children;
        // These count the node and its descendants, each once for every path that reaches it.
        double nodes = 1;
        double instances = 0;
        uint levels = 1;
    };

    std::vector<uint> read_nodes(const JsonCursor& owner, std::string_view key, bool is_in_scene);
    std::vector<uint> read_scene();
    double own_instances(uint node) const;
    void link_below(uint root, bool is_in_scene);
    void check_counts() const;

    Document& document_;
    JsonCursor fields_;
    std::vector<Entry> entries_;
    std::vector<uint> roots_;
    std::vector<bool> in_scene_;  // filled when the nodes outside it are linked
};

}  // namespace oriel::gltf
