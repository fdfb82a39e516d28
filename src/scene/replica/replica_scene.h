#pragma once

#include "proxy/replica_layout.h"
#include "scene/replica/robot_links.h"
#include "scene/sync/extractor.h"

namespace oriel::scene {

LocalPose local_pose(const dvec3& position, const dmat3& rotation);

/// The world that some replicas share, and which of its entities differ between them. See replica_layout.h.
class ReplicaScene {
public:
    /// What some entities may show in place of their own geometry and textures.
    struct Choices {
        struct Shape {
            std::shared_ptr<const ModelAsset> model;
            bool takes_material = false;
        };
        std::vector<Shape> shapes;
        std::vector<std::shared_ptr<const TextureAsset>> textures;
    };
    struct Selection {
        std::vector<uint> nodes;
        uint first_shape = 0;  // of its choices, among those of all selections
        uint first_texture = 0;
    };

    /// The nodes that an array of joint positions moves, and how.
    struct DrivenLinks {
        std::vector<uint> nodes;
        std::vector<LinkDrive> drives;
        uint column_count = 0;  // the positions that each robot takes
    };

    /// Fills `own`, which is empty, from a settled world, and keeps its object ids.
    ReplicaScene(const World& original, World& own, uint replica_count);

    /// The entity that was copied from one of the original world, or no_entity if that was made later.
    uint twin_of(uint entity, uint generation) const;
    /// Returns an entity's node, after making it and those of its ancestors if need be.
    uint node_of(uint entity);
    /// Lets entities and their descendants differ. If it throws, nothing has changed.
    Selection select(std::span<const uint> entities, const Choices& choices);

    /// Returns the links of selected robots that the named joints move, or with no names, all their joints. Throws if
    /// the entities do not all have such joints.
    DrivenLinks driven_links(std::span<const uint> entities, std::span<const std::string> joint_names) const;

    /// The state in which the nodes that were made since the last call begin. They are the last of all.
    std::vector<NodeState> take_new_states() { return std::exchange(new_states_, {}); }
    uint node_count() const { return uint(nodes_.size()); }

    /// The layout for the renderer that `sent` has brought up to date. Motion is measured from `earlier`, if not null.
    ReplicaLayout layout(const Extractor& sent, const ReplicaLayout* earlier, bool inherits_classes) const;
    /// Whether a layout has the textures to choose among as they now are. No entity tells of their updates.
    bool has_current_textures(const ReplicaLayout& layout) const;

private:
    struct Member {
        uint entity = no_entity;  // none for a robot's link, or for a place on one that an entity is attached to
        uint parent = no_parent;
        bool differs = false;
        uint chosen_parts = 0;  // of the largest shape that it may choose
    };
    struct Choice {
        uint entity = 0;  // hidden
        bool takes_material = false;
    };

    struct Robot : RobotLinks {
        uint first_node = 0;  // those of its links lie side by side, after the entity's own

        /// Returns the node that a node of the model moves with, and the transform from the model's space into its.
        std::pair<uint, dmat4> carrier_of(uint model_node) const;
    };

    uint add_node(Member member, const NodeState& state);
    /// Makes an entity's node, and those of its links. Its parent has its own already.
    void add_entity(uint entity);
    uint part_count(uint entity) const;
    /// Returns some entities with all their descendants, each once.
    std::vector<uint> families_of(std::span<const uint> entities) const;
    void check_selection(std::span<const uint> entities, std::span<const uint> families, uint chosen_parts) const;
    void add_shape(ReplicaLayout& layout, const Extractor& sent, uint entity, bool takes_material) const;
    /// Gives the parts of an entity's shape the spaces of their object positions.
    void add_owners(std::span<ReplicaLayout::Part> parts, uint entity, bool inherits_classes) const;

    World& world_;
    uint replica_count_;
    std::vector<uint> twins_;        // by entity of the original
    std::vector<uint> generations_;  // likewise
    std::vector<Member> nodes_;
    std::map<uint, uint> node_by_entity_;
    std::map<uint, Robot> robots_;  // by entity
    std::vector<NodeState> new_states_;
    std::vector<Choice> choices_;
    std::vector<std::shared_ptr<const TextureAsset>> textures_;
};

}  // namespace oriel::scene
