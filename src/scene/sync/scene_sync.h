#pragma once

#include "scene/sync/extractor.h"

namespace oriel::scene {

/// Turns the changes of worlds into proxy commands for one renderer.
class SceneSync {
public:
    /// The moment from which motion vectors are measured.
    enum class Motion { last_frame, nothing, marks };

    struct Sent {
        WorldId id{};
        Box bounds;
        std::uint64_t revision = 0;
        Box marked_bounds;
    };

    /// Sends what has changed in these worlds, which may repeat, and removes those that are gone. If one cannot be
    /// drawn, it throws, and all the changes wait for the next call. For a real-time frame, it first reloads changed
    /// graphs. The views of `streaming` are one for each of `worlds`; without it, terrain and scatter stay as they are.
    /// With `may_defer`, entities whose materials the renderer has no pipelines for are held back: see MaterialGate.
    std::vector<Sent> send(std::span<const std::shared_ptr<World>> worlds, Motion motion,
                           StreamingStep* streaming = nullptr, bool may_defer = false);
    MaterialGate& gate() { return channel_.gate; }

    void preload(const std::shared_ptr<const FlatModel>& flat) { channel_.assets.preload(flat); }

    /// That of a world which has been sent.
    const Extractor& extractor(const std::shared_ptr<World>& world) const { return extractors_.at(world); }
    /// The commands since the last call.
    std::vector<Command> take_commands();
    /// What the worlds of the last sending have done since their marks, if it measured from those.
    SceneMotion take_motion() { return std::exchange(motion_, {}); }

private:
    SceneMotion motion_;
    Channel channel_;
    std::map<std::weak_ptr<World>, Extractor, std::owner_less<>> extractors_;
    IdPool<WorldId> world_ids_;
    bool step_is_over_ = false;
};

}  // namespace oriel::scene
