// The icons that stand in the view for things that have no surface.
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

}  // namespace oriel::editor
