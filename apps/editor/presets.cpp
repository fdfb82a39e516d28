#include "editor/presets.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>
#include <vector>

#include "editor/kinds.h"

namespace oriel::editor {
namespace {

/// The presets that belong to no component type.
std::vector<Preset> geometry_presets() {
    return {
        {"Shape", "box", R"({"position": [0, 0.5, 0], "shape": {"type": "box"}})"},
        {"Shape", "sphere", R"({"position": [0, 0.5, 0], "shape": {"type": "sphere"}})"},
        {"Shape", "cylinder", R"({"position": [0, 0.5, 0], "shape": {"type": "cylinder"}})"},
        {"Shape", "capsule", R"({"position": [0, 1, 0], "shape": {"type": "capsule", "size": [1, 2, 1]}})"},
        {"Shape", "plane", R"({"position": [0, 0.01, 0], "shape": {"type": "plane", "size": [4, 1, 4]}})"},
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
        {"Landscape", "tree", R"({"nature": {"type": "oak"}})"},
        {"Landscape", "rock", R"({"nature": {"type": "rock"}})"},
    };
}

std::vector<Preset> gather_presets() {
    std::vector<Preset> all = geometry_presets();
    for (const ComponentDescription& component : component_descriptions()) {
        for (const auto& [menu, name, entity_json] : component.presets) {
            all.push_back({menu.c_str(), name.c_str(), entity_json.c_str()});
        }
    }
    all.push_back({"", "group", "{}"});
    // Menus that are not listed here follow in alphabetical order, and the top level comes last.
    static constexpr std::array<std::string_view, 3> first_menus = {"Shape", "Light", "Landscape"};
    std::ranges::stable_sort(all, {}, [](const Preset& preset) {
        const std::string_view menu = preset.menu;
        return std::tuple(std::ranges::find(first_menus, menu) - first_menus.begin(), menu.empty(), menu);
    });
    return all;
}

}  // namespace

std::span<const Preset> presets() {
    static const std::vector<Preset> all = gather_presets();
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
        {"materials", R"({"override": {}})"},
    };
    for (const auto& [name, json] : starters) {
        if (name == key) return json;
    }
    for (const ComponentDescription& component : component_descriptions()) {
        if (component.key == key) return component.starter_json;
    }
    return "{}";
}

}  // namespace oriel::editor
