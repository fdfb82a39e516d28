// The tables of emitters and of their live particles that one dispatch goes through.
#pragma once

#include "render/particles/emitter_states.h"
#include "render/particles/particle_data.h"

namespace oriel {

struct PopulationTables {
    gpu::Buffer emitters;
    gpu::Buffer stages;
    gpu::Buffer poses;
    gpu::Buffer batches;
    uint batch_count = 0;
    std::vector<gpu::Buffer> states;  // that the emitters point to
};

class Population {
public:
    /// A batch's particles are cut into groups of `group_size`.
    explicit Population(uint group_size) : group_size_(group_size) {}

    /// Adds an emitter as a view with this index and eye sees it, unless none of its particles is alive. `state` may
    /// be null.
    void add(const EffectStore::Held& held, const EmitterState* state, double seconds, uint view, const dvec3& eye);

    PopulationTables upload(gpu::Graph& graph);

    std::vector<Emitter> emitters;
    std::vector<LifeStage> stages;
    std::vector<PastPose> poses;
    std::vector<EmitterBatch> batches;
    std::set<gpu::SharedBuffer> states;
    uint groups = 0;
    std::uint64_t particles = 0;
    bool any_lit = false;

private:
    uint group_size_;
    /// The first pose and the count of each emitter, which its views share.
    std::map<const EffectStore::Held*, uvec2> pose_runs_;
};

/// A dispatch of any number of workgroups, as `group_index` counts them.
gpu::Groups in_rows(uint groups);

}  // namespace oriel
