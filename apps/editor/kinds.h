// The kind of an entity decides its icon and its default label. A component type chooses a kind by its name.
#pragma once

#include <oriel/oriel.h>

#include <string>
#include <vector>

namespace oriel::editor {

enum class Kind {
    group,
    scene,
    model,
    terrain,
    scatter,
    water,
    sun,
    light,
    camera,
    probe,
    emitter,
    decal,
    spline,
    volume,
    overlay,
    placeholder
};

/// The result of `built_in_components`, which is made once.
const std::vector<ComponentDescription>& component_descriptions();

/// The kind of an entity's geometry, or else of its first component.
Kind kind_of(const Entity& entity);
const char* name_of(Kind kind);

/// True if the view marks entities of this kind with an icon, since they have no surface to click on.
bool needs_icon(Kind kind);

/// The outermost entity whose nested scene has placed this one, or else the entity itself.
Entity outermost_holder(Entity entity);
/// An entity's name, or if it has none, its kind in brackets.
std::string label_of(const Entity& entity);

}  // namespace oriel::editor
