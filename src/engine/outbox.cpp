#include "engine/outbox.h"

#include "engine/internals.h"
#include "scene/sender.h"

namespace oriel::inline v1 {

struct Outbox::State {
    struct Sent {
        WorldId world{};
        std::uint64_t environment_revision = 0;
    };

    scene::Sender sender;
    std::map<std::weak_ptr<const Internals::SceneState>, Sent, std::owner_less<>> scenes;
};

Outbox::Outbox() : state_(std::make_unique<State>()) {}
Outbox::~Outbox() = default;

Outbox::Parcel Outbox::gather(std::span<const Scene> scenes, Purpose) {
    scene::Sender& sender = state_->sender;
    std::erase_if(state_->scenes, [&](const auto& entry) {
        const bool is_gone = entry.first.expired();
        if (is_gone) sender.remove(entry.second.world);
        return is_gone;
    });
    Parcel parcel;
    for (const Scene& handle : scenes) {
        const std::shared_ptr<Internals::SceneState>& state = Internals::state(handle);
        const auto [entry, is_new] = state_->scenes.try_emplace(state);
        State::Sent& sent = entry->second;
        if (is_new) {
            sent.world = sender.add(state->world);
        } else if (sent.environment_revision != state->environment_revision) {
            sender.set_environment(sent.world, state->world.environment);
        }
        sent.environment_revision = state->environment_revision;
        parcel.scenes.push_back({sent.world, state->world.bounds});
    }
    parcel.commands = sender.take_commands();
    return parcel;
}

}  // namespace oriel::inline v1
