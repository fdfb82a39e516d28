// What a renderer is asked to do with the replicas of a world.
#pragma once

#include "proxy/replica_layout.h"
#include "render/frame/frame_request.h"
#include "render/worlds/replica_state.h"

namespace oriel {

/// What never changes about some replicas.
struct ReplicaPlan {
    /// A run of `cameras`, which have one size.
    struct Group {
        uint first = 0;
        uint count = 0;
        OutputSet outputs;                               // those of the plan that its cameras give
        std::shared_ptr<const std::vector<Beam>> beams;  // if they are lidars
    };

    uint replica_count = 0;
    std::vector<ReplicaCamera> cameras;
    std::vector<Group> groups;
    OutputSet outputs;
    ViewStyle style;
    std::shared_ptr<const std::vector<uvec3>> classes;           // see ViewExtras
    std::vector<std::shared_ptr<const ImageData>> environments;  // the scene's own comes last
    dvec3 anchor{0};                                             // a point near all that they show
    std::uint64_t working_bytes = 0;

    /// True if the pictures depend on the step before.
    bool has_motion() const { return outputs.has_motion() || !style.settings.shutter.is_instant(); }

    bool has_lidars() const {
        return std::ranges::any_of(groups, [](const Group& group) { return group.beams != nullptr; });
    }

    /// Of one of a group's arrays.
    std::uint64_t pixel_count(const Group& group) const {
        const uvec2 size = cameras[group.first].view.size;
        return std::uint64_t{size.x} * size.y * group.count * replica_count;
    }
};

struct StepRequest {
    WorldId world{};
    std::shared_ptr<const ReplicaPlan> plan;
    std::shared_ptr<const ReplicaLayout> layout;  // the same object for as long as it does not change
    std::vector<StateUpdate> updates;
    SceneMotion motion;  // of what the replicas share
    uint number = 0;     // counts the steps that have been drawn
    bool is_first = false;
    bool draws = false;
    std::vector<BatchBlocks> blocks;  // for each group, if the pictures go to CUDA's memory
    const CudaWork* cuda = nullptr;
};

}  // namespace oriel
