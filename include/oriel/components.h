// What an editor needs to know of the built-in components, beyond the fields that the scene file's schema lists.
#pragma once

#include <string>
#include <vector>

namespace oriel::inline v1 {

/// An entity that an editor can offer to add.
struct EntityPreset {
    std::string menu;         ///< The submenu that lists it, such as "Light". Empty for the top level.
    std::string name;         ///< The name of the menu item and of the new entity, in lower case.
    std::string entity_json;  ///< The entity, as in a scene file. Its position is relative to where it is added.
};

/// How an editor shows one type of component.
struct ComponentDescription {
    std::string key;            ///< The component's key in a scene file, which `Entity::add_component` takes.
    std::string icon;           ///< The name of the icon for entities that have it, such as "light" or "volume".
    bool has_size_box = false;  ///< True if its `size` field is the extent of a box around the entity.
    std::string starter_json;   ///< The component's fields when a user adds it to an entity, as JSON.
    std::vector<EntityPreset> presets;  ///< Ready-made entities that have it.
};

/// The built-in types of component, in the order in which a saved scene holds their keys.
std::vector<ComponentDescription> built_in_components();

}  // namespace oriel::inline v1
