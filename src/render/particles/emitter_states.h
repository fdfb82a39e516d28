// What the renderer remembers of emitters: where they have been, and the states of their colliding particles.
#pragma once

#include <array>
#include <map>
#include <set>

#include "render/core/persistent_state.h"
#include "render/scene/gpu_scene.h"

namespace oriel {

/// An emitter's transform at one time.
struct EmitterMoment {
    double seconds = 0;
    dmat4 world_from_entity{1};
};

/// One emitter that leaves a trail.
struct EmitterState {
    ComponentProxy proxy;             // as it last was
    std::vector<EmitterMoment> path;  // up to the present. That of a still has nothing earlier
    dvec3 anchor{0};                  // the origin of the positions in `particles`
    gpu::SharedBuffer particles;      // ParticleStates; null unless they collide
};

/// Colliding particles that must be advanced before they are drawn.
struct DueCollisions {
    const EffectStore::Held& held;
    const EmitterState& state;
    ViewProxy view;                // whose rays they meet the scene with
    std::optional<double> behind;  // in seconds; nothing if their states are yet to be cleared
};

/// True if a world has an emitter whose particles collide.
bool has_colliding_particles(const EffectStore& effects, WorldId world);

/// Real-time frames continue from one another. A still starts afresh, and neither reads nor changes what they keep.
class EmitterStates : public Persistent {
public:
    explicit EmitterStates(gpu::Device& device) : device_(device) {}

    /// Brings the emitters of a real-time frame's worlds to the present. Unless `rays_follow_views`, no other pass
    /// traces rays, and the scatter that particles meet is chosen anew only when the camera has gone far.
    std::vector<DueCollisions> continue_frames(const GpuScene& scene, std::span<const ViewProxy> views,
                                               bool rays_follow_views);
    /// Makes new states for some views of a still, in place of those of the views before them.
    std::vector<DueCollisions> begin_still(const GpuScene& scene, std::span<const ViewProxy> views);

    /// The state that the last of those calls has left for an emitter, or null if it needs none.
    const EmitterState* find(const ViewProxy& view, const EffectStore::Held& held) const;

    void commit(const FrameInfo&) override { still_.clear(); }
    void discard() override;
    void forget(WorldId world) override { worlds_.erase(world); }

private:
    /// An emitter's order and its entity.
    using Name = std::pair<std::uint64_t, uint>;

    struct World {
        std::map<Name, EmitterState> emitters;
        std::optional<dvec3> scatter_eye;
    };

    /// All that decides what the particles of a still meet.
    struct StillKey {
        WorldId world{};
        Name emitter;
        uint cut = 0;
        uint replica = 0;
        std::array<double, 3> eye{};  // only if the world has scatter

        auto operator<=>(const StillKey&) const = default;
    };

    StillKey still_key(const ViewProxy& view, const EffectStore::Held& held) const;
    /// Returns by how many seconds its particles are behind, or nothing if they must be born again.
    std::optional<double> follow(EmitterState& state, const EffectStore::Held& held, double seconds);

    gpu::Device& device_;
    std::map<WorldId, World> worlds_;
    std::map<StillKey, EmitterState> still_;
    std::set<WorldId> still_scatters_;
    bool is_still_ = false;
};

}  // namespace oriel
