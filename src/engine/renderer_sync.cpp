#include "engine/renderer_sync.h"

#include "engine/internals.h"
#include "scene/sync/scene_sync.h"

namespace oriel::inline v1 {

namespace {

std::shared_ptr<scene::World> shared_world(const Scene& scene) {
    return {Internals::state(scene), &Internals::state(scene)->world};
}

}  // namespace

struct RendererSync::State {
    scene::SceneSync scene_sync;
};

RendererSync::RendererSync() : state_(std::make_unique<State>()) {}
RendererSync::~RendererSync() = default;

RendererSync::CommandList RendererSync::gather(std::span<const Scene> scenes, Purpose purpose,
                                               scene::StreamingStep* streaming) {
    using Motion = scene::SceneSync::Motion;
    std::vector<std::shared_ptr<scene::World>> worlds;
    for (const Scene& handle : scenes) worlds.push_back(shared_world(handle));
    const bool may_defer = purpose == Purpose::real_time_deferring;
    const Motion motion = purpose == Purpose::real_time || may_defer ? Motion::last_frame
                          : purpose == Purpose::still                ? Motion::nothing
                                                                     : Motion::marks;
    CommandList command_list;
    for (const auto& [id, bounds, revision, marked_bounds] :
         state_->scene_sync.send(worlds, motion, streaming, may_defer)) {
        command_list.scenes.push_back({id, bounds, revision, marked_bounds});
    }
    command_list.commands = state_->scene_sync.take_commands();
    command_list.motion = state_->scene_sync.take_motion();
    if (!scenes.empty()) {
        command_list.upcoming = state_->scene_sync.gate().upcoming();
        command_list.held_entities = state_->scene_sync.gate().held_entities;
    }
    return command_list;
}

const scene::Extractor& RendererSync::extractor(const Scene& scene) const {
    return state_->scene_sync.extractor(shared_world(scene));
}

void RendererSync::preload(const Model& model) {
    state_->scene_sync.preload(Internals::asset(model)->flat);
}

}  // namespace oriel::inline v1
