// What the view shows of things that have no surface.
#pragma once

#include "editor/document.h"
#include "editor/lens.h"

namespace oriel::editor {

class Icons {
public:
    /// Returns the entity whose icon is at the pointer.
    std::optional<Entity> draw(Document& document, const Lens& lens, const std::optional<dvec2>& pointer);

private:
    std::uint64_t rows_revision_ = 0;
    std::vector<std::size_t> rows_;
};

/// The reach of a light, the box of a probe, the frustum of a camera, and the like.
void add_guides(DebugDraw& lines, const Entity& entity);

}  // namespace oriel::editor
