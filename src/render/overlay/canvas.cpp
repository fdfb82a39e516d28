#include "render/overlay/canvas.h"

#include <algorithm>
#include <cstring>
#include <glm/packing.hpp>
#include <tuple>

#include "base/error.h"
#include "shaders/place_quads.h"

namespace oriel {
namespace {

static_assert(uint(PrimitiveKind::box) == quad_box && uint(PrimitiveKind::image) == quad_image &&
              uint(PrimitiveKind::glyph) == quad_glyph);

void check_count(size_t quads) {
    constexpr size_t max_quads = 1 << 20;
    if (quads > max_quads) {
        fail("the views of a frame have more than {} letters, boxes, lines and triangles as overlays; draw fewer",
             max_quads);
    }
}

uvec2 halves_of(const vec4& color) {
    return {glm::packHalf2x16({color.r, color.g}), glm::packHalf2x16({color.b, color.a})};
}

template <class Row>
gpu::Buffer staged(gpu::Graph& graph, const std::vector<Row>& rows) {
    const gpu::Graph::Staged memory = graph.stage(rows.size() * sizeof(Row));
    std::memcpy(memory.bytes.data(), rows.data(), memory.bytes.size());
    return memory.buffer;
}

}  // namespace

void Canvas::reserve(size_t quads) {
    check_count(quads);
    quads_.reserve(quads + 1);
}

void Canvas::begin_view(const ViewProxy& view) {
    runs_.push_back({.first = uint(quads_.size())});
    eye_ = view.eye;
}

uint Canvas::add_plane(const CanvasPlane& plane, uint flags, uint owner) {
    planes_.push_back(
        {(flags & quad_is_on_screen) != 0 ? plane.origin : plane.origin - eye_, plane.right, plane.down, owner});
    return flags | uint(planes_.size() - 1) << quad_rest_shift;
}

void Canvas::add(const CanvasPlane& plane, std::span<const Primitive> primitives,
                 std::span<const gpu::SharedImage> images, uint flags, uint owner) {
    check_count(quads_.size() + primitives.size());
    const Primitive* before = nullptr;
    const uint plane_flags = add_plane(plane, flags, owner);
    Quad quad{};
    for (const Primitive& primitive : primitives) {
        // Most letters are like the one before, and packing is slow.
        if (before == nullptr || std::tie(primitive.color, primitive.radius, primitive.border) !=
                                     std::tie(before->color, before->radius, before->border)) {
            quad.color = halves_of(primitive.color);
            quad.words.y = glm::packHalf2x16({primitive.radius, primitive.border});
        }
        quad.corner = primitive.corner;
        quad.size = primitive.size;
        quad.words.x = primitive.kind == PrimitiveKind::box ? 0 : images[primitive.image]->sampled_index();
        quad.flags = plane_flags | uint(primitive.kind);
        quads_.push_back(quad);
        before = &primitive;
    }
}

void Canvas::add_widget(const CanvasPlane& plane, vec2 size, const uvec4& texels, uint flags, uint owner) {
    quads_.push_back({.size = size,
                      .words = {texels.x | texels.y << 16, texels.z | texels.w << 16},
                      .flags = add_plane(plane, flags | quad_widget, owner)});
}

void Canvas::add(const DebugShape& shape) {
    check_count(quads_.size() + 1);
    const auto& [a, b, c] = shape.points;
    const uint flags = shape.depth_test ? quad_is_tested : 0;
    if (shape.width_pixels == 0) {
        quads_.push_back({.size = vec2(1),
                          .color = halves_of(shape.color),
                          .flags = add_plane({a, b - a, c - a}, flags | quad_triangle, 0)});
        return;
    }
    // The end that is nearer keeps its precision.
    const bool is_reversed = glm::dot(b - eye_, b - eye_) < glm::dot(a - eye_, a - eye_);
    const vec3 start((is_reversed ? b : a) - eye_);
    const vec3 way(is_reversed ? a - b : b - a);
    quads_.push_back({vec2(start), vec2(way), glm::floatBitsToUint(vec2(start.z, way.z)), halves_of(shape.color),
                      flags | quad_line | glm::packHalf2x16({shape.width_pixels, 0}) << quad_rest_shift});
}

PlacedCanvas Canvas::place(gpu::Graph& graph, const ViewSet& views, gpu::Buffer centred, gpu::Buffer sampled) {
    uint words = 1;
    uint most = 1;
    for (size_t index = 0; index < runs_.size(); ++index) {
        QuadRun& run = runs_[index];
        const uvec2 tiles = divide_up(uvec2(views.rows[index].size), uvec2(quad_tile_size));
        run.count = (index + 1 < runs_.size() ? runs_[index + 1].first : uint(quads_.size())) - run.first;
        run.first_word = words;
        run.words = divide_up(run.count, 32u);
        run.columns = tiles.x;
        words += run.words * (tiles.x + tiles.y);
        most = std::max(most, run.count);
    }
    quads_.emplace_back();  // for a loop's idle turn on lavapipe
    const PlacedCanvas canvas{.views = views.table,
                              .runs = graph.upload("overlay.runs", runs_),
                              .placed = graph.create_buffer("placed quads", quads_.size() * sizeof(PlacedQuad)),
                              .masks = graph.create_buffer("quad masks", words * sizeof(uint))};
    const gpu::Buffer quads = staged(graph, quads_);
    const gpu::Buffer planes = graph.create_buffer("quad planes", planes_.size() * sizeof(QuadPlane));
    graph.copy("overlay.planes", staged(graph, planes_), planes);
    graph.fill("overlay.clear", canvas.masks, 0);
    graph.compute("overlay.place", shaders::place_quads, gpu::Threads{{most, 1, views.count()}}, [=](gpu::Pass& pass) {
        return PlaceQuadsParameters{
            {pass.read(centred), pass.read(canvas.runs), pass.write(canvas.placed), pass.accumulate(canvas.masks)},
            pass.read(quads),
            pass.read(planes),
            pass.read(sampled)};
    });
    return canvas;
}

}  // namespace oriel
