// Sculpting and painting a terrain with the pointer. The tool's last mode paints meshes instead.
#pragma once

#include <algorithm>

#include "editor/document.h"
#include "editor/lens.h"
#include "editor/texture_brush.h"

namespace oriel::editor {

class BrushTool {
public:
    enum class Mode { raise, smooth, flatten, paint, texture };

    void draw_options(Document& document);
    /// Draws the brush's ring on the ground under the pointer.
    void draw_ring(Document& document, const Lens& lens, const dvec2& pointer);

    /// Continues a stroke, or begins one. A reversed stroke lowers the ground, or erases paint.
    void stroke(Document& document, const Lens& lens, const dvec2& pointer, double seconds, bool is_reversed);
    void lift();

    void set_mode(Mode mode) { mode_ = mode; }
    void resize(double factor);

private:
    struct Stroke {
        Entity entity;
        dvec3 last_dab;
        double level = 0;
        double waited_seconds = 0;
    };

    /// Returns the names of the terrain's masks and layers, and makes sure that `paint_name_` is one of them.
    const std::vector<std::string>& paint_names(const Document& document, const Entity& entity);
    void dab(Terrain& terrain, const dvec3& place, bool is_reversed) const;

    Mode mode_ = Mode::raise;
    double radius_ = 5;
    double hardness_ = 0.2;
    double strength_ = 0.5;
    std::string paint_name_;
    std::vector<std::string> paint_names_;
    std::pair<Entity, std::uint64_t> names_source_;
    std::optional<Entity> last_terrain_;
    std::optional<Stroke> stroke_;
    TextureBrush textures_;
};

}  // namespace oriel::editor
