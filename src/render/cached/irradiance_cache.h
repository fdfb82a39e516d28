#pragma once

#include <map>

#include "gpu/graph.h"
#include "render/core/persistent_state.h"

namespace oriel {

/// The irradiance probes that outlive a graph. Stills and real-time frames keep theirs apart, since a still must not
/// show light that is out of date.
class IrradianceCache : public Persistent {
public:
    explicit IrradianceCache(gpu::FramePool& pool) : pool_(pool) {}

    struct Slots {
        gpu::SharedBuffer records;
        gpu::SharedBuffer probes;
        gpu::SharedBuffer targets;  // only in real time
        uint count = 0;
        uint frames = 0;  // that have used them
        uint idle_frames = 0;
        bool is_used = false;  // by this frame
    };
    struct Opened {
        const Slots& slots;
        bool begins_frame;  // this is the frame's first use of them
    };
    /// Gives them room for so many probes. Those that still fit are kept.
    Opened open(bool is_real_time, uint count);

    /// Says that the light of some world may have changed.
    void outdate() { stamp_ += stamp_ + 1 != 0 ? 1 : 2; }
    /// It names the state of all worlds.
    uint stamp() const { return stamp_; }
    /// A number that no other call returns.
    std::uint64_t unique_number() { return ++numbers_; }

    /// Unlike its id, it tells a world from an earlier one.
    std::uint64_t number_of(WorldId world) { return world_numbers_.try_emplace(world, unique_number()).first->second; }

    void commit(const FrameInfo& frame) override;
    void discard() override { slots_ = {}; }
    void forget(WorldId world) override { world_numbers_.erase(world); }

private:
    void resize(Slots& slots, bool is_real_time, uint count);

    gpu::FramePool& pool_;
    std::array<Slots, 2> slots_;  // of stills, and of real-time frames
    uint stamp_ = 1;
    std::uint64_t numbers_ = 0;
    std::map<WorldId, std::uint64_t> world_numbers_;
};

}  // namespace oriel
