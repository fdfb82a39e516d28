#include "asset/paint/painted_texture.h"

#include <algorithm>
#include <utility>

#include "base/parallel.h"

namespace oriel {
namespace {

/// At least the most that a triangle's point moves for one texel. It is not finite if the triangle has no area there.
float radii_per_texel(const PaintTriangle& triangle) {
    const glm::mat2 texels(triangle.texels[1] - triangle.texels[0], triangle.texels[2] - triangle.texels[0]);
    const glm::mat2x3 slopes =
        glm::mat2x3(triangle.corners[1] - triangle.corners[0], triangle.corners[2] - triangle.corners[0]) *
        glm::inverse(texels);
    return std::hypot(glm::length(slopes[0]), glm::length(slopes[1]));
}

void mark_tiles(const PaintLayout& layout, ivec2 first, std::vector<bool>& tiles) {
    std::array<ivec2, paint_block_side> crossed;
    ivec2 counts(0);
    for (int axis = 0; axis < 2; ++axis) {
        for (int step = 0; step < paint_block_side; ++step) {
            const int tile = wrap_texel(first[axis] + step, layout.size[axis], layout.wrap[axis]) / paint_tile_side;
            if (step == 0 || crossed[counts[axis] - 1][axis] != tile) crossed[counts[axis]++][axis] = tile;
        }
    }
    for (int row = 0; row < counts.y; ++row) {
        for (int column = 0; column < counts.x; ++column) {
            tiles[crossed[row].y * layout.tile_counts().x + crossed[column].x] = true;
        }
    }
}

/// `weights` are all 0, before and after.
void paint_stroke(const PaintLayout& layout, const TextureStroke& stroke, std::span<uint> weights, ImageData& image) {
    constexpr uint number = 1;
    const StrokePlan plan = plan_stroke(layout, stroke);
    for (const auto& [first, triangle] : plan.blocks) {
        for (int place = 0; place < paint_block_side * paint_block_side; ++place) {
            const ivec2 texel = first + ivec2(place % paint_block_side, place / paint_block_side);
            const uint index = layout.index_of(texel);
            const uint weight = paint_weight(plan.triangles[triangle], texel, layout.sources[index], stroke.style);
            if (weight > 0) weights[index] = std::max(weights[index], number << paint_weight_bits | weight);
        }
    }
    const auto for_each_texel = [&](const auto& visit) {
        constexpr std::size_t tiles_at_once = 32;
        const auto visit_tile = [&](std::size_t place) {
            const auto tile = int(plan.tiles[place]);
            const ivec2 first = ivec2(tile % layout.tile_counts().x, tile / layout.tile_counts().x) * paint_tile_side;
            const ivec2 end = glm::min(first + paint_tile_side, layout.size);
            for (int y = first.y; y < end.y; ++y) {
                for (int x = first.x; x < end.x; ++x) visit(y * layout.size.x + x);
            }
        };
        parallel_for_small(plan.tiles.size(), visit_tile, tiles_at_once);
    };
    const std::span texels = image.pixels<uint>();
    for_each_texel([&](int index) {
        const uint weight = weights[layout.sources[index] & ~texel_is_outside];
        texels[index] = blend_texel(texels[index], image.is_srgb(), weight, number, stroke.style);
    });
    for_each_texel([&](int index) { weights[index] = 0; });
}

}  // namespace

PaintedTexture::PaintedTexture(std::shared_ptr<const PaintCanvas> canvas, std::shared_ptr<const PaintedTexture> earlier,
                               TextureStroke stroke)
    : canvas_(std::move(canvas)), earlier_(std::move(earlier)), stroke_(std::move(stroke)) {
    size = canvas_->base->size;
    format = canvas_->base->format;
    paintable = true;
}

// A long chain would overflow the stack if each link destroyed the next. So the outermost destructor on a thread takes
// over the links that the inner ones let go of.
PaintedTexture::~PaintedTexture() {
    thread_local std::shared_ptr<const PaintedTexture>* heir = nullptr;
    if (heir != nullptr) {
        *heir = std::move(earlier_);
        return;
    }
    heir = &earlier_;
    while (earlier_) std::exchange(earlier_, nullptr).reset();
    heir = nullptr;
}

std::vector<const TextureStroke*> PaintedTexture::strokes_since(const TextureData* state) const {
    std::vector<const TextureStroke*> strokes;
    for (const PaintedTexture* link = this; link != state; link = link->earlier_.get())
        strokes.push_back(&link->stroke_);
    std::ranges::reverse(strokes);
    return strokes;
}

StrokePlan plan_stroke(const PaintLayout& layout, const TextureStroke& stroke) {
    StrokePlan plan;
    std::vector<bool> weighed(layout.fed_tiles.size());
    for (const auto& [mesh, brush_from_mesh] : stroke.targets) {
        for (const PaintTriangle& triangle : mesh->within_brush(brush_from_mesh)) {
            const float stretch = radii_per_texel(triangle);
            const auto may_reach = [&](const vec3& point, float radius) {
                return !(glm::length(point) > 1 + stretch * radius);
            };
            for_each_block(triangle, may_reach, [&](ivec2 first) {
                plan.blocks.push_back({first, uint(plan.triangles.size())});
                mark_tiles(layout, first, weighed);
            });
            plan.triangles.push_back(triangle);
        }
    }
    for (std::size_t tile = 0; tile < weighed.size(); ++tile) {
        if (weighed[tile]) std::ranges::copy(layout.fed_tiles[tile], std::back_inserter(plan.tiles));
    }
    std::ranges::sort(plan.tiles);
    plan.tiles.erase(std::ranges::unique(plan.tiles).begin(), plan.tiles.end());
    return plan;
}

std::shared_ptr<const TextureData> flattened(const std::shared_ptr<const TextureData>& texture) {
    const std::shared_ptr<const PaintedTexture> painted = as_painted(texture);
    if (!painted) return texture;
    const PaintCanvas& canvas = *painted->canvas();
    std::unique_lock lock(canvas.mutex);
    const std::shared_ptr<const TextureData> known = canvas.flat_state.lock();
    std::shared_ptr<const TextureData> texels = canvas.flat_texels;
    lock.unlock();
    if (known == texture) return texels;

    const PaintedTexture* start = painted.get();
    while (start != nullptr && start != known.get()) start = start->earlier().get();
    ImageData image = make_image(texture->size, texture->format, (start != nullptr ? texels : canvas.base)->bytes());
    std::vector<uint> weights(canvas.layout.sources.size());
    for (const TextureStroke* stroke : painted->strokes_since(start))
        paint_stroke(canvas.layout, *stroke, weights, image);
    texels = std::make_shared<const TextureData>(
        canvas.base->levels.size() == 1 ? TextureData{std::move(image)}
                                        : make_texture(std::move(image), texture->is_srgb(), canvas.alpha));
    lock.lock();
    canvas.flat_state = texture;
    canvas.flat_texels = texels;
    return texels;
}

}  // namespace oriel
