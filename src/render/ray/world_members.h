#pragma once

#include "render/scene/instances.h"

namespace oriel {

/// The meshes whose triangles one tree holds. If there are several, they are its parts.
using MeshList = std::vector<MeshId>;

/// The leaves of a world's tree. Opaque instances with one transform share a leaf, since the boxes of a model's parts
/// overlap, and a ray would have to enter them all. The hits are the same either way.
struct WorldMembers {
    struct Member {
        uint instance = 0;               // scattered or not; of several, the first
        uint mesh_list = 0;              // in `mesh_lists`
        std::optional<uint> first_part;  // in `parts`, if its tree has several
        bool has_own_tree = false;       // because its material displaces it

        bool operator==(const Member&) const = default;
    };

    std::vector<Member> all;
    std::vector<MeshList> mesh_lists;
    std::vector<uint> parts;  // the instance of each
    bool follows_time = false;
    std::optional<WorldId> checked_world;  // set if each fit must check that the members are still in it

    bool operator==(const WorldMembers&) const = default;
};

/// `scattered` holds instances, each with its mesh.
WorldMembers list_members(std::span<const InstanceStore::Shown> shown,
                          std::span<const std::pair<uint, MeshId>> scattered, Meshes& meshes);
/// The same with a leaf for each instance and no trees of their own, so that any of them may go before the tree does.
WorldMembers list_single_members(WorldId world, std::span<const InstanceStore::Shown> shown,
                                 std::span<const std::pair<uint, MeshId>> scattered, Meshes& meshes);

}  // namespace oriel
