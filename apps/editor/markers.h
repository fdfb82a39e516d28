// What the view shows of things that have no surface.
#pragma once

#include "editor/document.h"
#include "editor/lens.h"

namespace oriel::editor {

class Icons {
public:
    /// Draws the icons, and returns the entity whose icon is under the pointer.
    std::optional<Entity> draw(Document& document, const Lens& lens, const std::optional<dvec2>& pointer);

private:
    std::uint64_t rows_revision_ = 0;
    std::vector<std::size_t> rows_;
};

/// Adds lines that show the reach of an entity's light, the frustum of its camera, and the boxes of its components.
void add_guides(DebugDraw& lines, const Entity& entity);

}  // namespace oriel::editor
