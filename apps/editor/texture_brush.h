// Painting the textures of meshes with the pointer.
#pragma once

#include <algorithm>

#include "editor/document.h"
#include "editor/lens.h"

namespace oriel::editor {

class TextureBrush {
public:
    void draw_options();
    /// Draws the outline of the brush's sphere on the mesh under the pointer.
    void draw_ring(Document& document, const Lens& lens, const dvec2& pointer);

    /// Continues a stroke, or begins one. It stays on the entity on which it began.
    void stroke(Document& document, const Lens& lens, const dvec2& pointer);
    void lift() { stroke_.reset(); }

    void resize(double factor) { dab_.radius = std::clamp(dab_.radius * factor, 1e-3, 1e3); }

private:
    struct Stroke {
        Entity entity;
        dvec2 last_dab;  // in the window
    };

    PaintStroke dab_{.strength = 0.5, .color = {0.8f, 0.1f, 0.05f}};
    std::optional<Entity> last_mesh_;
    std::optional<Stroke> stroke_;
};

}  // namespace oriel::editor
