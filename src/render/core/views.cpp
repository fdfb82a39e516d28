#include "render/core/views.h"

#include <bit>
#include <cmath>

#include "base/error.h"

namespace oriel {
namespace {

/// Across and down, one metre ahead.
dvec2 pixels_per_metre(const ViewProxy& view) {
    if (const auto& edges = view.edges) return dvec2(view.size) / dvec2(edges->y - edges->x, edges->w - edges->z);
    const Lens& lens = view.lens;
    return dvec2(view.size.y / (lens.orthographic ? lens.height : 2 * std::tan(lens.vertical_fov_radians / 2)));
}

/// Where the view's axis meets the picture, in pixels from its top left corner.
dvec2 axis_in_picture(const ViewProxy& view) {
    return view.edges ? dvec2(-view.edges->x, view.edges->w) * pixels_per_metre(view) : dvec2(view.size) * 0.5;
}

/// With these terms, distance is x - depth * y in an orthographic view and x / (depth + y) in a perspective one.
dvec2 depth_terms(const Lens& lens) {
    if (lens.orthographic) return {lens.far, lens.far - lens.near};
    const double bias = lens.near / (lens.far - lens.near);
    return {lens.near * (1 + bias), bias};
}

/// Where the view's axis meets the picture, in pixels from the view's `center`, once samples are moved to centres.
dvec2 principal_point(const ViewProxy& view, const dvec2& sample_offset) {
    return axis_in_picture(view) - dvec2(view.size / 2u) - sample_offset;
}

Projection projection(const ViewProxy& view, const dvec3& origin, const dvec2& sample_offset) {
    const auto along = [&](const dvec3& axis) { return dvec4(axis, glm::dot(axis, origin - view.eye)); };
    const dvec4 right = along(view.world_from_view[0]);
    const dvec4 down = along(-view.world_from_view[1]);
    const dvec4 ahead = along(-view.world_from_view[2]);
    const dvec4 one(0, 0, 0, 1);
    const dvec2 terms = depth_terms(view.lens);
    const dvec2 principal = principal_point(view, sample_offset);
    const dvec2 scale = pixels_per_metre(view);
    const bool flat = view.lens.orthographic;
    const dvec4 w = flat ? one : ahead;
    return {.x = right * scale.x + w * principal.x,
            .y = down * scale.y + w * principal.y,
            .z = flat ? (one * terms.x - ahead) / terms.y : one * terms.x - ahead * terms.y,
            .w = w};
}

ViewRow make_row(const ViewProxy& view, const ViewProxy& earlier, const Sampling& sampling) {
    const SplitPosition origin(view.eye);
    const dvec2 scale = pixels_per_metre(view);
    const dvec3 forward = -view.world_from_view[2];
    const dvec3 right = view.world_from_view[0] / scale.x;
    const dvec3 down = -view.world_from_view[1] / scale.y;
    const dvec2 corner = 0.5 + sampling.offset - axis_in_picture(view);
    return {.clip_from_world = projection(view, view.eye, sampling.offset),
            .earlier_clip_from_world = projection(earlier, view.eye, sampling.offset),
            .origin_high = origin.high,
            .world = uint(view.world),
            .origin_low = origin.low,
            .exposure = sampling.exposure,
            .size = view.size,
            .center = view.size / 2u,
            .forward = forward,
            .orthographic = view.lens.orthographic,
            .plane_corner = right * corner.x + down * corner.y + (view.lens.orthographic ? dvec3(0) : forward),
            .near = float(view.lens.near),
            .plane_right = right,
            .pixels_per_metre = float(std::max(scale.x, scale.y)),
            .plane_down = down,
            .gradient_scale = sampling.gradient_scale,
            .depth_terms = depth_terms(view.lens),
            .flags = sampling.view_flags | (view.has_exact_meshes ? view_of_exact_meshes : 0) |
                     flags_of_mask(view.visibility_mask),
            .cut = view.cut,
            .replica = view.replica,
            .lighting = uint(view.lighting()),
            .sample_index = sampling.sample_index};
}

/// Lays the views out in shelves, in a roughly square atlas.
void pack(ViewSet& set) {
    double area = 0;
    for (const ViewRow& view : set.rows) {
        area += double(view.size.x) * view.size.y;
        set.largest = glm::max(set.largest, uvec2(view.size));
    }
    const uint across = divide_up(uint(std::ceil(std::sqrt(area))), set.largest.x);
    const uint width = std::min(across, max_view_size / set.largest.x) * set.largest.x;
    uvec2 cursor(0);
    for (ViewRow& view : set.rows) {
        if (cursor.x + view.size.x > width) cursor = {0, set.filled.y};
        view.atlas_offset = cursor;
        set.filled = glm::max(set.filled, cursor + uvec2(view.size));
        cursor.x += view.size.x;
    }
    if (set.filled.y > max_view_size) {
        fail_for_size("{} views do not fit in {}x{} pixels; draw fewer at once", set.count(), max_view_size,
                      max_view_size);
    }
    for (ViewRow& view : set.rows) {
        view.row_pitch = set.filled.x;
        view.first_pixel = view.atlas_offset.y * set.filled.x + view.atlas_offset.x;
    }
}

/// Up to a power of two, or one and a half times one.
uint round_side(uint side) {
    constexpr uint least_side = 64;
    const uint power = std::bit_ceil(std::max(side, least_side));
    return side > least_side && side <= power / 4 * 3 ? power / 4 * 3 : power;
}

}  // namespace

ViewRow make_view_row(const ViewProxy& view) {
    return make_row(view, view, {});
}

void check_views(std::span<const ViewProxy> views) {
    for (size_t index = 0; index < views.size(); ++index) {
        const ViewProxy& view = views[index];
        const Lens& lens = view.lens;
        if (std::min(view.size.x, view.size.y) == 0 || std::max(view.size.x, view.size.y) > max_view_size) {
            fail("view {} is {}x{}; each side must be 1 to {} pixels", index, view.size.x, view.size.y, max_view_size);
        }
        if (!(lens.near < lens.far && (lens.orthographic ? std::isfinite(lens.far) : lens.near > 0))) {
            fail("view {} cannot have its near plane at {} and its far plane at {}", index, lens.near, lens.far);
        }
        const Projection rows = projection(view, view.eye, dvec2(0));
        const vec4 sum = rows.x + rows.y + rows.z + rows.w;
        if (!glm::all(glm::greaterThan(pixels_per_metre(view), dvec2(0))) ||
            !std::isfinite(sum.x + sum.y + sum.z + sum.w)) {
            fail("view {} needs a finite pose, and a field of view between 0 and 180 degrees", index);
        }
    }
}

ViewSet lay_out_views(const gpu::Device& device, std::span<const ViewProxy> views, std::span<const ViewProxy> earlier,
                      const Sampling& sampling, const std::function<float(WorldId)>& time_of) {
    ViewSet set{.faces = sampling.faces};
    set.rows.reserve(views.size());
    for (size_t index = 0; index < views.size(); ++index) {
        Sampling own = sampling;
        if (!sampling.jitters.empty()) own.offset += sampling.jitters[index];
        set.rows.push_back(make_row(views[index], earlier[index], own));
        set.rows.back().time = time_of(views[index].world);
        if (!sampling.places.empty()) set.rows.back().place = sampling.places[index];
    }
    pack(set);
    // lavapipe compiles code for each size of image that it meets, and never frees it.
    const bool rounds = device.adapter().info.is_cpu;
    set.atlas = rounds ? uvec2(round_side(set.filled.x), round_side(set.filled.y)) : set.filled;
    return set;
}

ViewSet upload_views(gpu::Graph& graph, std::span<const ViewProxy> views, std::span<const ViewProxy> earlier,
                     const Sampling& sampling, const std::function<float(WorldId)>& time_of) {
    ViewSet set = lay_out_views(graph.device(), views, earlier, sampling, time_of);
    set.table = graph.upload("views", set.rows);
    return set;
}

}  // namespace oriel
