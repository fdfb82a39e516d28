#pragma once

#include <set>

#include "proxy/commands.h"
#include "render/scene/scene_data.h"
#include "render/scene/table.h"

namespace oriel {

/// The meshes that are on the GPU.
class Meshes {
public:
    struct Entry {
        gpu::SharedBuffer block;  // null if the mesh draws nothing
        Box bounds;
        std::uint64_t triangle_count = 0;
        uint tree_depth = 0;
        uint instance_flags = 0;  // what it gives the instances that use it
        uint users = 0;
    };

    void add(MeshId id, const ClusterMesh& mesh, gpu::Device& device, gpu::Uploader& uploader);
    void remove(MeshId id);
    Entry& operator[](MeshId id);
    uint deepest_tree() const { return depths_.empty() ? 0 : *depths_.rbegin(); }

    Table<MeshRecord> records;

private:
    std::vector<std::optional<Entry>> entries_;
    std::multiset<uint> depths_;
};

}  // namespace oriel
