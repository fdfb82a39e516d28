#pragma once

#include <map>

#include "asset/cook/bvh/mesh_bvh.h"
#include "render/ray/bvh_fitting.h"
#include "render/ray/world_members.h"

namespace oriel {

/// The tree of a MeshList. All its instances share it, in all worlds.
struct MeshBvh {
    Bvh tree;
    MeshList meshes;
    std::vector<std::weak_ptr<gpu::BufferResource>> blocks;  // tell the meshes from later ones with their ids
    std::optional<std::uint64_t> fitted_pose;                // nothing until it has been fitted
};

/// The trees of the meshes that rays have needed.
class MeshBvhs {
public:
    MeshBvhs(gpu::Device& device, gpu::Uploader& uploader, Meshes& meshes)
        : device_(device), uploader_(uploader), meshes_(meshes) {}

    /// Returns the tree of each list, and makes the missing ones on all cores. A list without triangles gets null.
    std::vector<std::shared_ptr<MeshBvh>> require(std::span<const MeshList> lists);
    /// A tree of the same shape, for one instance alone.
    Bvh copy_of(MeshId mesh);
    /// Lists a tree as one to fit, unless it already has its mesh's pose.
    void refresh(MeshBvh& held, std::vector<BvhFit>& fits);
    /// False if one of its meshes has been removed or replaced.
    bool is_current(const MeshBvh& held);
    /// Drops the trees of the meshes that are gone.
    void sweep();
    void clear() { trees_.clear(); }

private:
    Bvh upload(const MeshList& list, const MergedBvh& shape);

    gpu::Device& device_;
    gpu::Uploader& uploader_;
    Meshes& meshes_;
    std::map<MeshList, std::shared_ptr<MeshBvh>> trees_;
};

}  // namespace oriel
