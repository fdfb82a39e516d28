#include "editor/presets.h"

#include <utility>

namespace oriel::editor {

std::span<const Preset> presets() {
    static constexpr Preset all[] = {
        {"Shape", "box", R"({"position": [0, 0.5, 0], "shape": {"type": "box"}})"},
        {"Shape", "sphere", R"({"position": [0, 0.5, 0], "shape": {"type": "sphere"}})"},
        {"Shape", "cylinder", R"({"position": [0, 0.5, 0], "shape": {"type": "cylinder"}})"},
        {"Shape", "plane", R"({"position": [0, 0.01, 0], "shape": {"type": "plane", "size": [4, 1, 4]}})"},
        {"Light", "sun",
         R"({"position": [2, 3, 1], "look_at": [0, 0, 0], "light": {"type": "directional", "intensity": 3}})"},
        {"Light", "point light",
         R"({"position": [0, 2, 0], "light": {"type": "point", "intensity": 20, "range": 15}})"},
        {"Light", "spot light", R"({"position": [0, 3, 0], "rotation": [-0.7071, 0, 0, 0.7071],
                                    "light": {"type": "spot", "intensity": 60, "range": 15}})"},
        {"Light", "reflection probe", R"({"position": [0, 1.5, 0], "probe": {"size": [6, 3, 6]}})"},
        {"Landscape", "flat terrain", R"({"terrain": {"size": [200, 200], "flat_resolution": [513, 513],
            "layers": [{"name": "grass", "ground": "grass"},
            {"name": "path", "ground": "dirt", "coverage": 0}, {"name": "rock", "ground": "rock", "slopes": [38, 90]}]}})",
         true},
        {"Landscape", "hills", R"({"position": [0, -15, 0], "terrain": {"size": [800, 800], "height_range": [0, 60],
            "noise": {"resolution": 1025, "feature_size": 400}, "layers": [{"name": "grass", "ground": "grass"},
            {"name": "path", "ground": "dirt", "coverage": 0}, {"name": "rock", "ground": "rock", "slopes": [38, 90]}]}})",
         true},
        {"Landscape", "scatter",
         R"({"scatter": {"size": [60, 60], "density": 0.05, "genera": [{"nature": {"type": "bush"}}],
            "modifiers": [{"offset": {}}, {"sample": {}}, {"rotation": {}}, {"scale": {"min": 0.7, "max": 1.3}}]}})"},
        {"Landscape", "water", R"({"position": [0, 0.3, 0], "water": {"size": [40, 40]}})"},
        {"Landscape", "tree", R"({"nature": {"type": "oak"}})"},
        {"Landscape", "rock", R"({"nature": {"type": "rock"}})"},
        {"Effect", "particles", R"({"position": [0, 0.2, 0], "particles": {"start": -10}})"},
        {"Effect", "fog", R"({"position": [0, 1, 0], "fog": {"size": [4, 2, 4]}})"},
        {"Effect", "decal",
         R"({"rotation": [-0.7071, 0, 0, 0.7071], "decal": {"material": {"base_color": [0.6, 0.1, 0.05]}}})"},
        {"Effect", "post volume", R"({"position": [0, 1, 0], "post_volume": {}})"},
        {"Overlay", "text", R"({"position": [0, 1, 0], "text": {"text": "Text"}})"},
        {"Overlay", "billboard", R"({"position": [0, 1, 0], "billboard": {}})"},
        {"Overlay", "widget", R"({"position": [0, 1, 0], "ui": {"mode": "widget",
            "root": {"children": [{"type": "button", "id": "button", "text": "Button"}]}}})"},
        {"", "camera", R"({"position": [0, 1.6, 4], "camera": {}})"},
        {"", "group", "{}"},
    };
    return all;
}

std::string_view new_scene_json() {
    return R"({"entities": [
        {"name": "floor", "shape": {"type": "plane", "size": [12, 1, 12]}, "material": {"base_color": [0.3, 0.3, 0.3], "roughness": 0.9}},
        {"name": "box", "position": [0, 0.5, 0], "shape": {"type": "box"}},
        {"name": "sun", "position": [-2, 3, 1.5], "look_at": [0, 0, 0], "light": {"type": "directional", "intensity": 3}}]})";
}

std::string_view new_graph_json() {
    return R"({
  "format": 1,
  "parameters": { "color": [0.8, 0.8, 0.8] },
  "outputs": { "base_color": "color", "roughness": 0.5 }
}
)";
}

std::string_view starter_json(std::string_view key) {
    constexpr std::pair<std::string_view, std::string_view> starters[] = {
        {"genera", R"({"nature": {"type": "bush"}})"},
        {"terrain", R"({"size": [200, 200], "layers": [{"name": "grass", "ground": "grass"}]})"},
        {"scatter", R"({"size": [60, 60], "density": 0.05, "genera": [{"nature": {"type": "bush"}}]})"},
        {"copies", R"({"grid": {"count": [3, 1, 3], "spacing": [2, 2, 2]}})"},
        {"exclude", R"({"radius": 5})"},
        {"text", R"({"text": "Text"})"},
    };
    for (const auto& [name, json] : starters) {
        if (name == key) return json;
    }
    return "{}";
}

}  // namespace oriel::editor
