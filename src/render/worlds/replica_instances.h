#pragma once

#include "proxy/replica_layout.h"
#include "proxy/scene_motion.h"
#include "render/ray/ray_scene.h"
#include "render/worlds/worlds_data.h"

namespace oriel {

/// The nodes of all replicas, as a graph's passes read them.
struct NodeTables {
    gpu::Buffer records;
    gpu::Buffer states;
    gpu::Buffer earlier_states;
    uint node_count = 0;
    uint replica_count = 0;
    Interval interval;

    NodeAccess read(gpu::Pass& pass) const {
        return {pass.read(records), pass.read(states), pass.read(earlier_states),
                node_count,         replica_count,     {interval.start, interval.end}};
    }
};

inline Affine to_affine(const dmat4& transform) {
    return {mat3(transform), vec3(transform[3])};
}

/// Uploads a layout's NodeRecords. The buffer is absent if it has none.
gpu::Buffer upload_nodes(gpu::Graph& graph, const ReplicaLayout& layout);

/// The instances that the replicas of a world have of their own.
class ReplicaInstances {
public:
    ReplicaInstances(uint replica_count, const dvec3& anchor, bool keeps_previous, bool has_object_frames);

    /// Makes room for a layout's instances after a copy of the scene's tables, in a graph of its own. Call it again
    /// after any change to the scene. `rays` is null unless the instances are to have trees.
    void arrange(gpu::FramePool& pool, gpu::Schedule schedule, GpuScene& scene, RayScene* rays,
                 const ReplicaLayout& layout);

    /// Null if the replicas have no instances of their own.
    ReplicaBuffers* buffers() { return slots_.empty() ? nullptr : &buffers_; }

    /// Declares the pass that writes the instances, and returns a ReplicaBox for each. `scene` has their tables.
    gpu::Buffer place(gpu::Graph& graph, const SceneHandles& scene, const NodeTables& nodes) const;

private:
    void list_parts(GpuScene& scene, RayScene* rays, const ReplicaLayout& layout);
    void bind_textures(gpu::Device& device, GpuScene& scene, const ReplicaLayout& layout);

    uint replica_count_;
    bool keeps_previous_;
    bool has_object_frames_;
    ReplicaBuffers buffers_;
    uint first_material_ = 0;

    std::vector<SlotRecord> slots_;
    std::vector<ShapeRecord> shapes_;
    std::vector<PartRecord> parts_;
    std::vector<TextureRecord> textures_;
    // What those records refer to.
    std::vector<std::shared_ptr<MeshBvh>> mesh_trees_;
    std::vector<gpu::SharedImage> images_;
};

}  // namespace oriel
