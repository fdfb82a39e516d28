// Chlumský 2015, "Shape decomposition for multi-channel distance fields".
#include "asset/text/glyph_field.h"

#include <hb.h>
#include <msdfgen.h>

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

constexpr double texels_per_em = 40;
constexpr double most_texels = 256;  // each way; a larger glyph gets coarser ones
constexpr double corner_radians = 3;

/// Follows an outline, in ems with y down.
struct Pen {
    static Pen& of(void* data) { return *static_cast<Pen*>(data); }

    msdfgen::Point2 point(float x, float y) const { return {x / em, -y / em}; }

    template <class... Controls>
    void draw(const hb_draw_state_t* state, msdfgen::Point2 end, Controls... controls) {
        const msdfgen::Point2 start = point(state->current_x, state->current_y);
        if (start != end || sizeof...(controls) > 1) shape.contours.back().addEdge({start, controls..., end});
    }

    double em = 1;
    msdfgen::Shape shape;
};

hb_draw_funcs_t* make_pen_functions() {
    hb_draw_funcs_t* functions = hb_draw_funcs_create();
    const auto move = [](hb_draw_funcs_t*, void* pen, hb_draw_state_t*, float, float, void*) {
        Pen::of(pen).shape.addContour();
    };
    const auto line = [](hb_draw_funcs_t*, void* data, hb_draw_state_t* state, float x, float y, void*) {
        Pen& pen = Pen::of(data);
        pen.draw(state, pen.point(x, y));
    };
    const auto quadratic = [](hb_draw_funcs_t*, void* data, hb_draw_state_t* state, float x1, float y1, float x,
                              float y, void*) {
        Pen& pen = Pen::of(data);
        pen.draw(state, pen.point(x, y), pen.point(x1, y1));
    };
    const auto cubic = [](hb_draw_funcs_t*, void* data, hb_draw_state_t* state, float x1, float y1, float x2, float y2,
                          float x, float y, void*) {
        Pen& pen = Pen::of(data);
        pen.draw(state, pen.point(x, y), pen.point(x1, y1), pen.point(x2, y2));
    };
    hb_draw_funcs_set_move_to_func(functions, move, nullptr, nullptr);
    hb_draw_funcs_set_line_to_func(functions, line, nullptr, nullptr);
    hb_draw_funcs_set_quadratic_to_func(functions, quadratic, nullptr, nullptr);
    hb_draw_funcs_set_cubic_to_func(functions, cubic, nullptr, nullptr);
    return functions;
}

}  // namespace

Glyph draw_glyph(hb_font_t* font, uint index, float em) {
    const std::unique_ptr<hb_draw_funcs_t, void (*)(hb_draw_funcs_t*)> functions(make_pen_functions(),
                                                                                 hb_draw_funcs_destroy);
    Pen pen{.em = em};
    hb_font_draw_glyph(font, index, functions.get(), &pen);
    msdfgen::Shape& shape = pen.shape;
    std::erase_if(shape.contours, [](const msdfgen::Contour& contour) { return contour.edges.empty(); });
    if (shape.contours.empty()) return {};
    shape.normalize();
    msdfgen::edgeColoringSimple(shape, corner_radians);

    const msdfgen::Shape::Bounds bounds = shape.getBounds(glyph_reach);
    const dvec2 extent(bounds.r - bounds.l, bounds.t - bounds.b);
    const double scale = std::min(texels_per_em, most_texels / std::max(extent.x, extent.y));
    const ivec2 size(glm::ceil(extent * scale));
    const msdfgen::Projection projection(scale, {-bounds.l, -bounds.b});
    const msdfgen::SDFTransformation transformation(projection, msdfgen::Range(2 * glyph_reach));

    // Fonts differ in which way their outlines run, so the fill decides the sign, and only then can flaws be found.
    msdfgen::Bitmap<float, 4> field(size.x, size.y);
    msdfgen::MSDFGeneratorConfig config;
    config.errorCorrection.mode = msdfgen::ErrorCorrectionConfig::DISABLED;
    msdfgen::generateMTSDF(field, shape, transformation, config);
    msdfgen::distanceSignCorrection(field, shape, projection);
    config.errorCorrection.mode = msdfgen::ErrorCorrectionConfig::EDGE_PRIORITY;
    config.errorCorrection.distanceCheckMode = msdfgen::ErrorCorrectionConfig::DO_NOT_CHECK_DISTANCE;
    msdfgen::msdfErrorCorrection(field, shape, transformation, config);

    Bytes texels(size_t{4} * size.x * size.y);
    std::transform(field(0, 0), field(0, 0) + texels.size(), texels.begin(), msdfgen::pixelFloatToByte);
    return {std::make_shared<const TextureData>(TextureData{make_image(size, PixelFormat::rgba8, std::move(texels))}),
            vec2(bounds.l, bounds.b), dvec2(size) / scale};
}

}  // namespace oriel
