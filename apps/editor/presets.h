// What new things start as, in the words of a scene file.
#pragma once

#include <span>
#include <string_view>

namespace oriel::editor {

struct Preset {
    const char* menu;
    const char* name;
    const char* entity_json;    ///< Its position is from the point at which it is added.
    bool is_at_origin = false;  ///< Whether it is added there, and not where the view looks.
};

/// Those of one menu follow each other.
std::span<const Preset> presets();

std::string_view new_scene_json();
std::string_view new_graph_json();

/// What an object or a list's entry holds when it is added under this key, where nothing would be an error.
std::string_view starter_json(std::string_view key);

}  // namespace oriel::editor
