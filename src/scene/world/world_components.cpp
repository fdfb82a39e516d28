// The components of a world's entities, and the lists of the entities that have each type.
#include <algorithm>
#include <utility>
#include <vector>

#include "base/error.h"
#include "scene/animation/tracks.h"
#include "scene/components/light.h"
#include "scene/world/world.h"

namespace oriel::scene {

void World::set_component(uint entity, const ComponentType& type, std::shared_ptr<const void> value) {
    const ComponentSet::Item* earlier = node(entity).components().find(type);
    if (earlier != nullptr ? earlier->value == value : !value) return;
    if (type.make_geometry != nullptr) {
        if (earlier == nullptr && node(entity).mesh_renderer)
            fail("{} has a model; give the {} to another entity", label(entity), type.key);
        replace_mesh_renderer(entity, value ? std::optional(type.make_geometry(value.get())) : std::nullopt);
    }
    const bool is_added = earlier == nullptr;
    const bool is_removed = !value;
    const uint stamp = is_added ? ++last_stamp_ : earlier->stamp;
    Extras& own = extras(entity);
    if (!own.components.any_extracted()) own.components_since = revision_;
    own.components.set({&type, std::move(value), stamp});
    pending_.mark(entity, change::components);
    if (is_added || is_removed) list_holder(entity, type);
    if (is_removed && own.tracks && &type == &component::Light::component_type)
        keep_tracks(entity, own.tracks->without_light());
}

bool World::has_component_geometry(uint entity) const {
    return (*this)[entity].components().any_with_geometry();
}

void World::restamp_component(uint entity, const ComponentType& type) {
    ComponentSet& components = extras(entity).components;
    components.set({&type, components.find(type)->value, ++last_stamp_});
    pending_.mark(entity, change::components);
}

/// Brings the lists up to date after a component has been added or removed.
void World::list_holder(uint entity, const ComponentType& type) {
    Extras& own = extras(entity);
    const auto list = [&](EntitySet& set, bool is_member) {
        if (is_member) {
            set.insert(entity);
        } else {
            set.erase(entity);
        }
    };
    list(holders_.try_emplace(&type, ByCreation{this}).first->second, own.components.find(type) != nullptr);
    list(bounded_holders_,
         std::ranges::any_of(own.components, [](const auto& item) { return item.type->bounds != nullptr; }));
    list_fixtures(entity);
    if (!type.has_object_id) return;
    if (std::ranges::any_of(own.components, &ComponentType::has_object_id, &ComponentSet::Item::type)) {
        components_are_numbered_ = false;
    } else if (const uint id = std::exchange(own.component_id, 0)) {
        give_back_ids(id, 1);
    }
}

const World::EntitySet& World::holders(const ComponentType& type) const {
    static const EntitySet none;
    const auto found = holders_.find(&type);
    return found == holders_.end() ? none : found->second;
}

Box World::component_bounds(uint entity) const {
    const Node& own = (*this)[entity];
    Box box;
    for (const ComponentSet::Item& item : own.components()) {
        if (item.type->bounds != nullptr) box.add(item.type->bounds(item.value.get(), own.world_from_entity()));
    }
    return box;
}

/// The object ids of components come after those of all geometry.
void World::number_components() {
    if (std::exchange(components_are_numbered_, true)) return;
    std::vector<uint> unnumbered;
    for (const ComponentType* type : component_types()) {
        if (!type->has_object_id) continue;
        for (const uint entity : holders(*type)) {
            if (extras(entity).component_id == 0) unnumbered.push_back(entity);
        }
    }
    sort_in_scene_order(unnumbered);
    unnumbered.erase(std::unique(unnumbered.begin(), unnumbered.end()), unnumbered.end());
    for (const uint entity : unnumbered) {
        extras(entity).component_id = take_ids(entity, 1);
        pending_.mark(entity, change::components);
    }
}

}  // namespace oriel::scene
