#pragma once

#include "base/range_allocator.h"
#include "render/scene/growing_buffer.h"
#include "render/scene/meshes.h"

namespace oriel {

/// The deformed vertices of all posed meshes, in one buffer. A mesh that has changed its pose has two runs there, and
/// they take turns, so that the pose from the start of a step stays at no cost.
class Poses {
public:
    explicit Poses(Meshes& meshes) : meshes_(meshes) {}

    void add(MeshId id, MeshId source);
    /// Does nothing for a mesh that is not posed.
    void remove(MeshId id);
    void set(const std::shared_ptr<const PoseBatch>& batch, uint step);

    /// As GpuScene's functions of these names. The buffer is absent while there are no posed meshes.
    gpu::Buffer prepare(gpu::Graph& graph);
    void sent();

private:
    struct Run {
        std::optional<uint> first_word;
        std::shared_ptr<const PoseBatch> waiting;  // holds the pose that it is yet to be given
        uint first_value = 0;
    };
    struct Entry {
        std::optional<Meshes::Rest> rest;  // nothing if the id is not that of a posed mesh
        Run present;
        Run previous;
        uint moved_in_step = 0;
        bool has_pose = false;
        bool listed = false;  // among the changed
    };

    uint allocate(const Meshes::Rest& rest);

    Meshes& meshes_;
    std::vector<Entry> entries_;  // by MeshId
    std::vector<uint> changed_;
    std::size_t count_ = 0;
    RangeAllocator words_;
    GrowingBuffer buffer_;
};

}  // namespace oriel
