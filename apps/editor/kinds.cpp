#include "editor/kinds.h"

#include <algorithm>
#include <array>

namespace oriel::editor {
namespace {

constexpr std::array kind_names = {"group",  "scene",  "model",   "terrain",    "scatter", "water",
                                   "sun",    "light",  "camera",  "probe",      "emitter", "decal",
                                   "spline", "volume", "overlay", "placeholder"};

/// A component whose icon the editor does not have is shown as a volume.
Kind kind_named(const std::string& icon) {
    const auto found = std::find(kind_names.begin(), kind_names.end(), icon);
    return found == kind_names.end() ? Kind::volume : Kind(found - kind_names.begin());
}

}  // namespace

const std::vector<ComponentDescription>& component_descriptions() {
    static const std::vector<ComponentDescription> all = built_in_components();
    return all;
}

Kind kind_of(const Entity& entity) {
    if (entity.load_error()) return Kind::placeholder;
    if (Terrain::of(entity)) return Kind::terrain;
    if (Scatter::of(entity)) return Kind::scatter;
    if (entity.model() || entity.bounds()) return Kind::model;
    if (const std::optional<Light> light = entity.light(); light && light->type == LightType::directional)
        return Kind::sun;
    if (entity.has_component("spline")) return Kind::spline;
    for (const ComponentDescription& component : component_descriptions()) {
        if (entity.has_component(component.key)) return kind_named(component.icon);
    }
    // A nested scene's entities come before the holder's own children, or after them once it has been replaced.
    const std::vector<Entity> children = entity.children();
    const bool holds_scene =
        !children.empty() && (children.front().holder() == entity || children.back().holder() == entity);
    return holds_scene ? Kind::scene : Kind::group;
}

Entity outermost_holder(Entity entity) {
    while (const std::optional<Entity> holder = entity.holder()) entity = *holder;
    return entity;
}

const char* name_of(Kind kind) {
    return kind_names.at(std::size_t(kind));
}

bool needs_icon(Kind kind) {
    return kind >= Kind::water && kind <= Kind::volume;
}

std::string label_of(const Entity& entity) {
    const std::string name = entity.name();
    return name.empty() ? std::string("(") + name_of(kind_of(entity)) + ")" : name;
}

}  // namespace oriel::editor
