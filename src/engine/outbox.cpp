#include "engine/outbox.h"

#include "engine/internals.h"
#include "scene/sender.h"

namespace oriel::inline v1 {

struct Outbox::State {
    scene::Sender sender;
};

Outbox::Outbox() : state_(std::make_unique<State>()) {}
Outbox::~Outbox() = default;

Outbox::Parcel Outbox::gather(std::span<const Scene> scenes, Purpose purpose, scene::StreamingStep* streaming) {
    using Motion = scene::Sender::Motion;
    std::vector<std::shared_ptr<scene::World>> worlds;
    for (const Scene& handle : scenes) worlds.emplace_back(Internals::state(handle), &Internals::state(handle)->world);
    const Motion motion = purpose == Purpose::real_time ? Motion::last_frame
                          : purpose == Purpose::still   ? Motion::nothing
                                                        : Motion::marks;
    Parcel parcel;
    for (const auto& [id, bounds, revision] : state_->sender.send(worlds, motion, streaming)) {
        parcel.scenes.push_back({id, bounds, revision});
    }
    parcel.commands = state_->sender.take_commands();
    return parcel;
}

void Outbox::preload(const Model& model) {
    state_->sender.preload(Internals::asset(model)->flat);
}

}  // namespace oriel::inline v1
