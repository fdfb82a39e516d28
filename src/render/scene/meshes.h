#pragma once

#include <set>

#include "proxy/commands.h"
#include "render/scene/scene_data.h"
#include "render/scene/table.h"

namespace oriel {

/// The meshes that are on the GPU.
class Meshes {
public:
    /// A Deformation on the GPU.
    struct Rest {
        DeviceAddress vertices;
        DeviceAddress influences;
        DeviceAddress deltas;
        uint vertex_count = 0;
        uint vertex_words = 0;  // once it is posed
        uint target_count = 0;
        uint value_count = 0;
    };

    struct Entry {
        gpu::SharedBuffer block;                    // null if the mesh draws nothing
        std::shared_ptr<const ClusterMesh> cooked;  // what rays build their tree from
        std::uint64_t pose_revision = 0;            // changes with its pose
        Box bounds;
        std::uint64_t triangle_count = 0;
        uint tree_depth = 0;
        uint instance_flags = 0;              // what it gives the instances that use it
        uint users = 0;                       // instances, and posed meshes
        std::optional<Rest> rest;             // if it can be posed
        std::optional<MeshId> source;         // if it is posed
        gpu::Uploader* unfinished = nullptr;  // has a gradual upload to its block
    };

    void add(const command::AddMesh& command, gpu::Device& device, gpu::Uploader& uploader);
    /// Forces the rest of its gradual upload, if any.
    void require(MeshId id);
    /// Adds a mesh that shares the clusters of `source`. Its vertices are the business of Poses.
    Rest add_posed(MeshId id, MeshId source);
    void set_pose(MeshId id, const Box& bounds, const PoseRecord& pose);
    void remove(MeshId id);
    Entry& operator[](MeshId id);
    bool contains(MeshId id) const;
    uint deepest_tree() const { return depths_.empty() ? 0 : *depths_.rbegin(); }

    Table<MeshRecord> records;

private:
    /// Makes room for an id, and throws if it is taken.
    void claim(MeshId id);

    std::vector<std::optional<Entry>> entries_;
    std::multiset<uint> depths_;
    std::uint64_t pose_revisions_ = 0;
};

}  // namespace oriel
