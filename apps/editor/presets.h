// The JSON that new entities, scenes, graphs and keys start with.
#pragma once

#include <span>
#include <string_view>

namespace oriel::editor {

struct Preset {
    const char* menu;
    const char* name;
    const char* entity_json;    ///< Its position is relative to the point at which it is added.
    bool is_at_origin = false;  ///< Add it at the origin, and not where the view looks.
};

/// All presets, sorted by their menus.
std::span<const Preset> presets();

std::string_view new_scene_json();
std::string_view new_graph_json();

/// The JSON that an object or a list's entry starts with when it is added under this key. It is "{}" unless that would
/// be useless or an error.
std::string_view starter_json(std::string_view key);

}  // namespace oriel::editor
