#include "render/overlay/canvas.h"

#include <algorithm>
#include <glm/packing.hpp>
#include <utility>

#include "base/error.h"
#include "shaders/place_stamps.h"

namespace oriel {
namespace {

static_assert(uint(MarkKind::box) == stamp_box && uint(MarkKind::image) == stamp_image &&
              uint(MarkKind::glyph) == stamp_glyph);

/// In all views of a frame together.
constexpr size_t max_stamps = 1 << 20;

uvec2 halves_of(const vec4& color) {
    return {glm::packHalf2x16({color.r, color.g}), glm::packHalf2x16({color.b, color.a})};
}

}  // namespace

void Canvas::begin_view(const ViewProxy& view) {
    if (stamps_.size() > max_stamps) return;  // `place` refuses it
    runs_.push_back({.first = uint(stamps_.size())});
    eye_ = view.eye;
}

void Canvas::add(const SheetPlane& plane, const Mark& mark, uint flags, uint owner, uint image) {
    const dvec3 origin = plane.origin + plane.right * double(mark.corner.x) + plane.down * double(mark.corner.y);
    stamps_.push_back({.origin = (flags & stamp_is_on_screen) != 0 ? origin : origin - eye_,
                       .flags = flags | uint(mark.kind),
                       .right = vec3(plane.right) * mark.size.x,
                       .image = image,
                       .down = vec3(plane.down) * mark.size.y,
                       .owner = owner,
                       .terms = {mark.size, mark.radius, mark.outline},
                       .color = halves_of(mark.color),
                       .outline_color = mark.outline > 0 ? halves_of(mark.outline_color) : uvec2(0)});
}

void Canvas::add(const SheetPlane& plane, const Sheet& sheet, std::span<const gpu::SharedImage> images, uint flags,
                 uint owner) {
    if (stamps_.size() > max_stamps) return;
    for (const Mark& mark : sheet.marks) {
        add(plane, mark, flags, owner, mark.kind == MarkKind::box ? 0 : images[mark.image]->sampled_index());
    }
}

void Canvas::add_widget(const SheetPlane& plane, vec2 size, const vec4& texels, uint flags, uint owner) {
    add(plane, {.size = size}, flags | stamp_widget, owner);
    stamps_.back().terms = texels;
}

void Canvas::add(const DebugShape& shape) {
    const auto& [a, b, c] = shape.points;
    const bool is_line = shape.width_pixels > 0;
    // The end that is nearer keeps its precision.
    const bool is_reversed = is_line && glm::dot(b - eye_, b - eye_) < glm::dot(a - eye_, a - eye_);
    stamps_.push_back({.origin = (is_reversed ? b : a) - eye_,
                       .flags = (is_line ? stamp_line : stamp_triangle) | (shape.depth_test ? stamp_is_tested : 0),
                       .right = is_reversed ? a - b : b - a,
                       .down = is_line ? dvec3(0) : c - a,
                       .terms = vec4(shape.width_pixels),
                       .color = halves_of(shape.color)});
}

PlacedCanvas Canvas::place(gpu::Graph& graph, const ViewSet& views, gpu::Buffer centred, gpu::Buffer sampled) {
    if (stamps_.size() > max_stamps) {
        fail("the views of a frame have more than {} letters, boxes, lines and triangles as overlays; draw fewer",
             max_stamps);
    }
    uint words = 1;
    uint most = 1;
    for (size_t index = 0; index < runs_.size(); ++index) {
        StampRun& run = runs_[index];
        const uvec2 tiles = divide_up(uvec2(views.rows[index].size), uvec2(stamp_tile_size));
        run.count = (index + 1 < runs_.size() ? runs_[index + 1].first : uint(stamps_.size())) - run.first;
        run.first_word = words;
        run.words = divide_up(run.count, 32u);
        run.columns = tiles.x;
        words += run.words * (tiles.x + tiles.y);
        most = std::max(most, run.count);
    }
    stamps_.emplace_back();  // for a loop's idle turn on lavapipe
    const PlacedCanvas canvas{.views = views.table,
                              .runs = graph.upload("overlay.runs", std::exchange(runs_, {})),
                              .stamps = graph.upload("overlay.stamps", stamps_),
                              .placed = graph.create_buffer("placed stamps", stamps_.size() * sizeof(PlacedStamp)),
                              .masks = graph.create_buffer("stamp masks", words * sizeof(uint))};
    stamps_.clear();
    graph.fill("overlay.clear", canvas.masks, 0);
    graph.compute("overlay.place", shaders::place_stamps, gpu::Threads{{most, 1, views.count()}}, [=](gpu::Pass& pass) {
        return PlaceStampsParameters{{pass.read(centred), pass.read(canvas.runs), pass.read(canvas.stamps),
                                      pass.write(canvas.placed), pass.accumulate(canvas.masks)},
                                     pass.read(sampled)};
    });
    return canvas;
}

}  // namespace oriel
