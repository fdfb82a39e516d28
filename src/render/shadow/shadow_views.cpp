#include "render/shadow/shadow_views.h"

#include <algorithm>
#include <cmath>

#include "render/core/views.h"

namespace oriel {
namespace {

/// Right, down and ahead.
dmat3 axes_of(const LightShadow& shadow) {
    return {shadow.right, shadow.down, glm::cross(dvec3(shadow.right), dvec3(shadow.down))};
}

/// As cube_face in shadow.glsl. Half of them mirror, which a caster with two sides does not mind.
dmat3 face_axes(uint face) {
    const dmat3 world(1);
    const int axis = int(face / 2);
    return {world[(axis + 1) % 3], world[(axis + 2) % 3], world[axis] * (face % 2 == 0 ? 1.0 : -1.0)};
}

Lens lens_of(const HeldLight& light, uint side, uint faces) {
    const double slope = faces == cube_faces ? 1 : std::tan(double(light.data.outer_cone_radians));
    const double half_side = side / 2.0;
    return {.vertical_fov_radians = 2 * std::atan(slope * half_side / (half_side - shadow_margin / 2.0)),
            .near = light.shadow_near(),
            .far = light.data.range > 0 ? light.data.range : std::numeric_limits<double>::infinity()};
}

ViewRow row_in_atlas(WorldId world, const dvec3& eye, const dmat3& axes, const Lens& lens, uint side) {
    ViewRow row = make_view_row({world, uvec2(side), eye, dmat3(axes[0], -axes[1], -axes[2]), lens});
    row.row_pitch = side;
    row.flags = view_of_casters;
    return row;
}

}  // namespace

LightShadow describe_shadow(const ShadowChoice& choice, uint first_word) {
    // The axes leave out the light's roll. Upright edges run along the texels.
    const dvec3 ahead = -dvec3(choice.light->row.backward);
    const dvec3 right = glm::normalize(glm::cross(ahead, std::abs(ahead.y) < 0.9999 ? dvec3(0, 1, 0) : dvec3(0, 0, 1)));
    LightShadow shadow{.right = right,
                       .light = choice.light->index,
                       .down = glm::cross(ahead, right),
                       .first_word = first_word,
                       .side = int(choice.side),
                       .faces = choice.faces,
                       .sun_radius = choice.faces == 0 ? choice.light->row.radius : 0};
    if (choice.faces != 0) {
        const ViewRow row =
            make_view_row({.size = uvec2(choice.side), .lens = lens_of(*choice.light, choice.side, choice.faces)});
        shadow.depth_terms = row.depth_terms;
        shadow.texels_per_metre = row.pixels_per_metre;
    }
    return shadow;
}

void add_lamp_views(std::vector<ViewRow>& rows, WorldId world, const HeldLight& light, const LightShadow& shadow) {
    const auto side = uint(shadow.side);
    for (uint face = 0; face < shadow.faces; ++face) {
        const dmat3 axes = shadow.faces == cube_faces ? face_axes(face) : axes_of(shadow);
        ViewRow& row =
            rows.emplace_back(row_in_atlas(world, light.position, axes, lens_of(light, side, shadow.faces), side));
        row.first_pixel = shadow.first_word + face * side * side;
        row.flags |= view_without_pyramid;
    }
}

CascadeFit add_cascade_views(std::vector<ViewRow>& rows, const ViewProxy& view, const LightShadow& shadow) {
    const auto side = uint(shadow.side);
    const dmat3 axes = axes_of(shadow);
    ViewRow row = row_in_atlas(view.world, view.eye, axes, {.orthographic = true, .near = 0, .far = 1}, side);
    row.cut = view.cut;
    row.replica = view.replica;
    for (uint cascade = 0; cascade < cascade_count; ++cascade) {
        row.first_pixel = cascade_word(shadow.first_word, cascade, side);
        rows.push_back(row);
    }

    const dmat3& camera = view.world_from_view;
    CascadeFit fit{.edges = edges_of(view),
                   .light_from_view = glm::transpose(axes) * dmat3(camera[0], camera[1], -camera[2]),
                   .right = shadow.right,
                   .down = shadow.down,
                   .first_word = shadow.first_word,
                   .earlier_word = shadow.first_word};
    for (int step = 0; step < int(texel_steps); ++step) {
        const SplitPosition eye(view.eye * axes / double(texel_bases[step]));
        fit.eye[step] = {eye.high.x, eye.high.y, eye.low.x, eye.low.y};
    }
    return fit;
}

ViewRow fit_to_scene(LightShadow& shadow, const ViewProxy& view, double reach) {
    const Box& all = view.world_bounds;
    const Box covered = reach > 0 ? Box{glm::clamp(all.min, -reach, reach), glm::clamp(all.max, -reach, reach)} : all;
    const dmat3 axes = axes_of(shadow);
    const dvec3 half = covered.half_size() * dmat3(glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2]));
    const double width = 2 * std::max({half.x, half.y, 1e-9}) * shadow.side / (shadow.side - 2 * shadow_margin);
    const double depth = glm::length(all.half_size()) + glm::distance(all.center(), covered.center()) + width / 8;
    ViewRow row =
        row_in_atlas(view.world, covered.center(), axes,
                     {.orthographic = true, .height = width, .near = -depth, .far = depth}, uint(shadow.side));
    row.first_pixel = shadow.first_word;
    row.flags |= view_without_pyramid;
    shadow.center = covered.center() - view.eye;
    shadow.depth_terms = row.depth_terms;
    shadow.texels_per_metre = row.pixels_per_metre;
    return row;
}

DepthHistogram histogram_of(const ViewProxy& view) {
    const dvec4 edges = edges_of(view);
    const double diagonal = std::hypot(edges.y - edges.x, edges.w - edges.z);
    const Lens& lens = view.lens;
    if (lens.orthographic) {
        const double least_metres = std::max(diagonal / 2, (lens.far - lens.near) / (depth_bin_count - 2));
        const double scale = std::exp2(-std::ceil(std::log2(least_metres)));
        return {float(scale), float(std::floor(lens.near * scale))};
    }
    constexpr double most_bins_per_octave = 8;  // with more, bin_count would not reach from the near plane to a horizon
    const double bins_per_octave =
        std::clamp(std::exp2(std::ceil(std::log2(0.5 / diagonal))), 1.0, most_bins_per_octave);
    return {float(bins_per_octave), float(std::floor(std::log2(lens.near) * bins_per_octave))};
}

}  // namespace oriel
