#include "render/overlay/canvas.h"

#include <algorithm>
#include <cstring>
#include <glm/packing.hpp>
#include <tuple>

#include "base/error.h"
#include "shaders/place_stamps.h"

namespace oriel {
namespace {

static_assert(uint(MarkKind::box) == stamp_box && uint(MarkKind::image) == stamp_image &&
              uint(MarkKind::glyph) == stamp_glyph);

void check_count(size_t stamps) {
    constexpr size_t max_stamps = 1 << 20;
    if (stamps > max_stamps) {
        fail("the views of a frame have more than {} letters, boxes, lines and triangles as overlays; draw fewer",
             max_stamps);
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

void Canvas::reserve(size_t stamps) {
    check_count(stamps);
    stamps_.reserve(stamps + 1);
}

void Canvas::begin_view(const ViewProxy& view) {
    runs_.push_back({.first = uint(stamps_.size())});
    eye_ = view.eye;
}

uint Canvas::add_plane(const SheetPlane& plane, uint flags, uint owner) {
    planes_.push_back(
        {(flags & stamp_is_on_screen) != 0 ? plane.origin : plane.origin - eye_, plane.right, plane.down, owner});
    return flags | uint(planes_.size() - 1) << stamp_rest_shift;
}

void Canvas::add(const SheetPlane& plane, std::span<const Mark> marks, std::span<const gpu::SharedImage> images,
                 uint flags, uint owner) {
    check_count(stamps_.size() + marks.size());
    const Mark* before = nullptr;
    const uint plane_flags = add_plane(plane, flags, owner);
    Stamp stamp{};
    for (const Mark& mark : marks) {
        // Most letters are like the one before, and packing is slow.
        if (before == nullptr ||
            std::tie(mark.color, mark.radius, mark.border) != std::tie(before->color, before->radius, before->border)) {
            stamp.color = halves_of(mark.color);
            stamp.words.y = glm::packHalf2x16({mark.radius, mark.border});
        }
        stamp.corner = mark.corner;
        stamp.size = mark.size;
        stamp.words.x = mark.kind == MarkKind::box ? 0 : images[mark.image]->sampled_index();
        stamp.flags = plane_flags | uint(mark.kind);
        stamps_.push_back(stamp);
        before = &mark;
    }
}

void Canvas::add_widget(const SheetPlane& plane, vec2 size, const uvec4& texels, uint flags, uint owner) {
    stamps_.push_back({.size = size,
                       .words = {texels.x | texels.y << 16, texels.z | texels.w << 16},
                       .flags = add_plane(plane, flags | stamp_widget, owner)});
}

void Canvas::add(const DebugShape& shape) {
    check_count(stamps_.size() + 1);
    const auto& [a, b, c] = shape.points;
    const uint flags = shape.depth_test ? stamp_is_tested : 0;
    if (shape.width_pixels == 0) {
        stamps_.push_back({.size = vec2(1),
                           .color = halves_of(shape.color),
                           .flags = add_plane({a, b - a, c - a}, flags | stamp_triangle, 0)});
        return;
    }
    // The end that is nearer keeps its precision.
    const bool is_reversed = glm::dot(b - eye_, b - eye_) < glm::dot(a - eye_, a - eye_);
    const vec3 start((is_reversed ? b : a) - eye_);
    const vec3 way(is_reversed ? a - b : b - a);
    stamps_.push_back({vec2(start), vec2(way), glm::floatBitsToUint(vec2(start.z, way.z)), halves_of(shape.color),
                       flags | stamp_line | glm::packHalf2x16({shape.width_pixels, 0}) << stamp_rest_shift});
}

PlacedCanvas Canvas::place(gpu::Graph& graph, const ViewSet& views, gpu::Buffer centred, gpu::Buffer sampled) {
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
                              .runs = graph.upload("overlay.runs", runs_),
                              .placed = graph.create_buffer("placed stamps", stamps_.size() * sizeof(PlacedStamp)),
                              .masks = graph.create_buffer("stamp masks", words * sizeof(uint))};
    const gpu::Buffer stamps = staged(graph, stamps_);
    const gpu::Buffer planes = graph.create_buffer("stamp planes", planes_.size() * sizeof(StampPlane));
    graph.copy("overlay.planes", staged(graph, planes_), planes);
    graph.fill("overlay.clear", canvas.masks, 0);
    graph.compute("overlay.place", shaders::place_stamps, gpu::Threads{{most, 1, views.count()}}, [=](gpu::Pass& pass) {
        return PlaceStampsParameters{
            {pass.read(centred), pass.read(canvas.runs), pass.write(canvas.placed), pass.accumulate(canvas.masks)},
            pass.read(stamps),
            pass.read(planes),
            pass.read(sampled)};
    });
    return canvas;
}

}  // namespace oriel
