// What is drawn over the lit picture, laid out and ready for the renderer.
#pragma once

#include "proxy/components/overlay_components.h"
#include "proxy/view.h"

namespace oriel {

enum class PrimitiveKind { box, image, glyph };

/// One rectangle of a draw list. Colours are linear, with straight alpha.
struct Primitive {
    PrimitiveKind kind = PrimitiveKind::box;
    vec2 corner{0};
    vec2 size{0};
    vec4 color{1};
    uint image = 0;    // an index into DrawList::images
    float radius = 0;  // a box's corner radius, or the range of a glyph's distance field
    float border = 0;  // if not 0, a box is a ring this wide, and a glyph is bolder by this share of `radius`
};

/// A flat drawing from (0, 0) to `size`, with y down. Later primitives lie on top.
struct DrawList {
    vec2 size{0};
    std::vector<Primitive> primitives;
    std::vector<std::shared_ptr<const TextureData>> images;

    uint add_image(const std::shared_ptr<const TextureData>& image);
};

/// A draw list that stands in the world.
struct WorldCanvas {
    std::shared_ptr<const DrawList> draw_list;
    Stand stand;
    double scale = 1;  // metres, or pixels, for each unit of the draw list
    bool in_pixels = false;
};

/// Where a draw list's corner and its unit steps lie in the world.
struct CanvasPlane {
    dvec3 origin{0};
    dvec3 right{0};
    dvec3 down{0};
};

CanvasPlane plane_of(const WorldCanvas& world_canvas, const dmat4& world_from_entity, const ViewProxy& view);

/// A box around a canvas in the world, however it turns to the camera.
Box bounds_of(const WorldCanvas& world_canvas, const dmat4& world_from_entity);

/// Where a HUD's draw list lies in a view, in pixels.
CanvasPlane plane_of_hud(const UiComponent& ui, const DrawList& draw_list, uvec2 view_size);

/// A UI document with the drawing that its layout gave.
struct UiProxy : UiComponent {
    WorldCanvas canvas;
};

struct DebugShape {
    std::array<dvec3, 3> points;
    vec4 color{1};
    float width_pixels = 0;  // of a line, which has two points; 0 for a triangle
    bool depth_test = true;
};

/// What one view adds to its world's overlays.
struct ViewOverlays {
    std::vector<DebugShape> shapes;
    std::shared_ptr<const DrawList> text;  // in pixels; may be null
    std::vector<uvec2> selected_ids;       // the first and the end of each run, in order
    std::vector<uint> selected_entities;   // in order
};

}  // namespace oriel
