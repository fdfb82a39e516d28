#pragma once

#include <oriel/scene.h>

#include "proxy/scene_motion.h"
#include "proxy/upcoming_materials.h"
#include "scene/sync/streaming.h"

namespace oriel::scene {
class Extractor;
}

namespace oriel::inline v1 {

/// The game thread's side of one renderer: what it has been told of scenes and assets, and what it must be told next.
class RendererSync {
public:
    enum class Purpose {
        real_time,            // motion counts from the last gathering
        real_time_deferring,  // and entities are held back until their materials are ready
        still,                // motion is not asked for
        still_with_motion,    // motion counts from each scene's mark
    };

    struct SentScene {
        WorldId world{};
        Box bounds;                  // for fitting clip planes
        std::uint64_t revision = 0;  // for Internals::entity_with_id
        Box marked_bounds;           // at the scene's mark
    };

    struct CommandList {
        std::vector<Command> commands;                // must all reach the renderer, in order
        std::vector<SentScene> scenes;                // one for each that was asked for
        SceneMotion motion;                           // since their marks, for a still with motion
        std::shared_ptr<UpcomingMaterials> upcoming;  // what the entities that are held back wait for; may be null
        uint held_entities = 0;
    };

    RendererSync();
    ~RendererSync();
    RendererSync(const RendererSync&) = delete;
    RendererSync& operator=(const RendererSync&) = delete;

    /// Returns the commands for what has changed in these scenes, which may repeat or be none, and for what has been
    /// dropped. If it throws, nothing is lost: the next command list holds the changes.
    CommandList gather(std::span<const Scene> scenes, Purpose purpose, scene::StreamingStep* streaming = nullptr);

    /// What the renderer has been told of a scene that has been gathered.
    const scene::Extractor& extractor(const Scene& scene) const;
    /// Makes the next command list add the model's meshes and materials, gradually. They stay while the model lives.
    void preload(const Model& model);

private:
    struct State;

    std::unique_ptr<State> state_;
};

}  // namespace oriel::inline v1
