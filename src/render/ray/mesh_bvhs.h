#pragma once

#include <map>

#include "render/ray/bvh_fitting.h"

namespace oriel {

/// A mesh's tree. All the instances of the mesh share it, in all worlds.
struct MeshBvh {
    Bvh tree;
    MeshId mesh{};
    std::weak_ptr<gpu::BufferResource> block;  // tells the mesh from a later one with its id
    std::optional<std::uint64_t> fitted_pose;  // nothing until it has been fitted
};

/// The trees of the meshes that rays have needed.
class MeshBvhs {
public:
    MeshBvhs(gpu::Device& device, gpu::Uploader& uploader, Meshes& meshes)
        : device_(device), uploader_(uploader), meshes_(meshes) {}

    /// Makes the trees that these meshes lack, on all cores. A mesh without triangles gets none.
    void require(std::span<const MeshId> meshes);
    /// Null if the mesh has no triangles.
    std::shared_ptr<MeshBvh> find(MeshId mesh) const;
    /// A tree of the same shape, for one instance alone.
    Bvh copy_of(MeshId mesh);
    /// Lists a tree as one to fit, unless it already has its mesh's pose.
    void refresh(MeshBvh& held, std::vector<BvhFit>& fits);
    /// Drops the trees of the meshes that are gone.
    void sweep();
    void clear() { trees_.clear(); }

private:
    Bvh upload(const BvhTopology& topology);

    gpu::Device& device_;
    gpu::Uploader& uploader_;
    Meshes& meshes_;
    std::map<MeshId, std::shared_ptr<MeshBvh>> trees_;
};

}  // namespace oriel
