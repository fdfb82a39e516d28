// What an entity mostly is, for its icon and its label.
#pragma once

#include <oriel/oriel.h>

namespace oriel::editor {

enum class Kind {
    group,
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
    volume,
    overlay,
    placeholder
};

Kind kind_of(const Entity& entity);
const char* name_of(Kind kind);

/// Whether the view marks it with an icon, since it has no surface to click on.
bool needs_icon(Kind kind);

/// Its name, or without one, its kind in brackets.
std::string label_of(const Entity& entity);

}  // namespace oriel::editor
