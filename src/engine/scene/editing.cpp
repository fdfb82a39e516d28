// Scenes and entities as text and as values, for editors.
#include "engine/internals.h"
#include "scene/io/copy_world.h"
#include "scene/io/edit.h"
#include "scene/io/placeholder.h"
#include "scene/nest/contents.h"
#include "scene/world/entity_snapshot.h"

namespace oriel::inline v1 {

std::string Entity::to_json() const {
    return scene::write_entity(*Settled(Internals::world(*this)), index_);
}

Entity& Entity::update(std::string_view json, const std::filesystem::path& folder, const SceneOptions& options) {
    scene::update_entity(*Settled(Internals::world(*this)), index_, json, folder, load_options(options));
    return *this;
}

EntitySnapshot Entity::snapshot() const {
    EntitySnapshot snapshot;
    snapshot.state_ =
        std::make_shared<const scene::EntitySnapshot>(scene::take_snapshot(*Settled(Internals::world(*this)), index_));
    return snapshot;
}

Entity& Entity::restore(const EntitySnapshot& snapshot) {
    static const scene::EntitySnapshot blank;
    const auto* saved = static_cast<const scene::EntitySnapshot*>(snapshot.state_.get());
    scene::restore_snapshot(Internals::world(*this), index_, saved ? *saved : blank);
    return *this;
}

std::optional<std::string> Entity::load_error() const {
    const scene::Extras* extras = Internals::world(*this)[index_].extras.get();
    if (!extras || !extras->placeholder) return std::nullopt;
    return extras->placeholder->error;
}

Entity Scene::recreate(const EntitySnapshot& snapshot) {
    State& state = *Internals::state(*this);
    const auto* saved = static_cast<const scene::EntitySnapshot*>(snapshot.state_.get());
    return Internals::entity(state.anchor, state.world.create({}, saved ? saved->serial : 0)).restore(snapshot);
}

Scene Scene::copy() const {
    Scene twin;
    scene::copy_world(*Settled(Internals::state(*this)->world), twin.state_->world);
    return twin;
}

std::string Scene::to_json() const {
    return scene::write_surroundings(*Settled(Internals::state(*this)->world));
}

void Scene::update(std::string_view json, const std::filesystem::path& folder, const SceneOptions& options) {
    scene::update_surroundings(*Settled(Internals::state(*this)->world), json, folder, load_options(options));
}

}  // namespace oriel::inline v1
