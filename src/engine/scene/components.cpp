// Components by their keys, whether they are built in or a user has registered them.
#include <oriel/components.h>

#include <memory>
#include <string>
#include <vector>

#include "base/field_io.h"
#include "base/spelling.h"
#include "engine/internals.h"
#include "scene/io/edit.h"
#include "scene/io/user_tables.h"

namespace oriel::inline v1 {
namespace {

/// Returns the built-in type with this key, or null for a user's component. Throws if there is neither.
const scene::ComponentType* built_in_type(std::string_view key) {
    if (const scene::ComponentType* type = scene::find_component_type(key)) return type;
    std::vector<std::string> keys;
    for (const FieldTable* table : {&table_of<scene::ComponentEntries>(), &scene::user_components()}) {
        for (const Field& field : table->fields) {
            if (field.name == key) return nullptr;
            keys.emplace_back(field.name);
        }
    }
    fail("\"{}\" is an unknown component, unless register_component declares it; {}", key, suggest(key, keys));
}

/// True if a path begins with a key of an entity that is no component.
bool is_plain_key(std::string_view path) {
    const std::string_view key = path.substr(0, path.find('.'));
    const Fields& fields = table_of<scene::Entity>().fields;
    const auto found = std::ranges::find(fields, key, &Field::name);
    return found != fields.end() && !found->is_hosts && scene::find_component_type(key) == nullptr;
}

UserValues& user_values_of(scene::World& world, uint entity) {
    std::unique_ptr<UserValues>& values = world.extras(entity).user_values;
    if (!values) values = std::make_unique<UserValues>();
    return *values;
}

}  // namespace

std::vector<ComponentDescription> built_in_components() {
    std::vector<ComponentDescription> descriptions;
    for (const scene::ComponentType* type : scene::component_types()) {
        ComponentDescription& description = descriptions.emplace_back();
        description = {.key = std::string(type->key),
                       .icon = std::string(type->editor.icon),
                       .has_size_box = type->editor.has_size_box,
                       .starter_json = std::string(type->editor.starter_json)};
        for (const auto& [menu, name, entity_json] : type->editor.presets) {
            description.presets.push_back({std::string(menu), std::string(name), std::string(entity_json)});
        }
    }
    return descriptions;
}

Entity& Entity::add_component(std::string_view name) {
    if (has_component(name)) return *this;
    scene::World& world = Internals::world(*this);
    if (const scene::ComponentType* type = built_in_type(name)) {
        scene::edit_component(world, index_, *type, [&](scene::ComponentEntries& entries) { entries.open(*type); });
    } else {
        user_values_of(world, index_).try_emplace(std::string(name));
    }
    return *this;
}

bool Entity::has_component(std::string_view name) const {
    const scene::Node& node = Internals::world(*this)[index_];
    if (const scene::ComponentType* type = built_in_type(name)) return node.components().find(*type) != nullptr;
    return node.extras && node.extras->user_values && node.extras->user_values->contains(name);
}

Entity& Entity::remove_component(std::string_view name) {
    if (!has_component(name)) return *this;
    scene::World& world = Internals::world(*this);
    if (const scene::ComponentType* type = built_in_type(name)) {
        world.set_component(index_, *type, nullptr);
    } else {
        user_values_of(world, index_).erase(std::string(name));
    }
    return *this;
}

Entity& Entity::set(std::string_view path, std::string_view value) {
    scene::World& world = Internals::world(*this);
    if (is_plain_key(path)) {
        scene::edit_keys(*Settled(world), index_, [&](scene::Entity& keys) {
            if (path == "look_at") keys.rotation.reset();
            set_field(table_of<scene::Entity>(), &keys, path, value);
        });
    } else if (const scene::ComponentType* type = built_in_type(path.substr(0, path.find('.')))) {
        scene::edit_component(world, index_, *type, [&](scene::ComponentEntries& entries) {
            set_field(table_of<scene::ComponentEntries>(), &entries, path, value);
        });
    } else {
        set_field(scene::user_components(), &user_values_of(world, index_), path, value);
    }
    return *this;
}

std::string Entity::metadata() const {
    const scene::Extras* extras = Internals::world(*this)[index_].extras.get();
    return extras ? extras->metadata : "";
}

Entity& Entity::set_metadata(std::string_view json) {
    scene::Entity keys;
    if (!json.empty()) set_field(table_of<scene::Entity>(), &keys, "metadata", json);
    Internals::world(*this).extras(index_).metadata = std::move(keys.metadata);
    return *this;
}

Entity& Entity::set_number(std::string_view path, double value) {
    return set(path, fmt::format("{}", value));
}

std::string Entity::get(std::string_view path) const {
    if (is_plain_key(path)) {
        const scene::Entity keys = scene::describe_keys(*Settled(Internals::world(*this)), index_);
        return get_field(table_of<scene::Entity>(), &keys, path);
    }
    const scene::World& world = Internals::world(*this);
    const std::string_view name = path.substr(0, path.find('.'));
    if (!has_component(name)) fail("{} has no component \"{}\"", world.label(index_), name);
    const scene::ComponentType* type = built_in_type(name);
    if (type == nullptr) return get_field(scene::user_components(), world[index_].extras->user_values.get(), path);
    const scene::ComponentEntries entries = scene::describe_component(world, index_, *type);
    return get_field(table_of<scene::ComponentEntries>(), &entries, path);
}

}  // namespace oriel::inline v1
