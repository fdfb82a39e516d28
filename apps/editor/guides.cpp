#include "editor/guides.h"

#include "editor/exclusions.h"
#include "editor/extents.h"
#include "editor/splines.h"

namespace oriel::editor {
namespace {

constexpr DebugStyle guide_style{.color = {1, 0.45f, 0.05f, 0.9f}, .width_pixels = 1.5f};
/// Handles show through everything, and so does a faint copy of the lines that they stand on.
constexpr DebugStyle hidden_style{.color = {1, 0.45f, 0.05f, 0.35f}, .depth_test = false};
/// For what lies on the ground, where plants would hide it.
constexpr DebugStyle border_style{.color = guide_style.color, .width_pixels = 2, .depth_test = false};
constexpr DebugStyle exclusion_style{.color = {1, 1, 1, 0.9f}, .width_pixels = 2, .depth_test = false};

/// With a rim of `count` corners, at `depth` down an entity's -Z.
void add_pyramid(DebugDraw& lines, const DebugStyle& style, const Transform& world, const dvec2& half_size,
                 double depth, int count) {
    const auto corner = [&](int i) {
        const double angle = 2 * pi * (i + 0.5) / count;
        const dvec2 rim = dvec2(std::cos(angle), std::sin(angle)) * half_size / std::cos(pi / count);
        return plain(to_glm(world.position) + to_glm(world.rotation) * dvec3(rim, -depth));
    };
    for (int i = 0; i < count; ++i) {
        lines.line(corner(i), corner(i + 1), style);
        if (i % (count / 4) == 0) lines.line(world.position, corner(i), style);
    }
}

void add_light_guides(DebugDraw& lines, const DebugStyle& style, const Light& light, const Transform& world) {
    const double reach = guide_reach(light);
    const Vec3 ahead = plain(to_glm(world.position) + to_glm(world.rotation) * dvec3(0, 0, -reach));
    const auto add_cone = [&](double radians, double length) {
        add_pyramid(lines, style, world, dvec2(length * std::sin(radians)), length * std::cos(radians), 32);
    };
    if (light.type == LightType::spot) {
        add_cone(light.outer_cone_radians, reach);
        add_cone(light.inner_cone_radians, reach * inner_cone_share);
        lines.line(world.position, ahead, style);
    } else if (light.type != LightType::point) {
        lines.arrow(world.position, ahead, style);
    } else if (light.range > 0) {
        lines.sphere(world.position, reach, style);
    }
    const bool is_round = light.type == LightType::point || light.type == LightType::spot;
    if (is_round && light.radius > 0) lines.sphere(world.position, light.radius, style);
}

void add_camera_guides(DebugDraw& lines, const Camera& camera, const Transform& world) {
    const dvec2 shape(camera.aspect_ratio.value_or(16.0 / 9), 1);
    if (camera.projection == Projection::perspective) {
        return add_pyramid(lines, guide_style, world, shape * std::tan(camera.vertical_fov_radians / 2), 1, 4);
    }
    const dvec2 half = shape * camera.height / 2.0;
    lines.box({plain(dvec3(-half, -1)), plain(dvec3(half, 0))}, guide_style, {world.position, world.rotation});
}

/// A closed line that follows the terrain under it.
void add_draped_loop(DebugDraw& lines, const std::vector<dvec3>& corners, const Terrains& terrains,
                     const DebugStyle& style) {
    constexpr double segments = 256;
    double length = 0;
    for (std::size_t i = 0; i < corners.size(); ++i)
        length += glm::distance(corners[i], corners[(i + 1) % corners.size()]);
    for (std::size_t i = 0; length > 0 && i < corners.size(); ++i) {
        const dvec3& next = corners[(i + 1) % corners.size()];
        const int count = int(std::ceil(segments * glm::distance(corners[i], next) / length));
        const auto point = [&](int step) {
            return plain(terrains.drape(glm::mix(corners[i], next, double(step) / count)));
        };
        for (int step = 0; step < count; ++step) lines.line(point(step), point(step + 1), style);
    }
}

/// The middle line and the two edges of a spline's strip.
void add_curve(DebugDraw& lines, const std::vector<CurvePoint>& curve) {
    const auto point = [&](std::size_t i, double side) {
        return plain(to_glm(curve[i].position) + across_curve(curve, i) * (side * curve[i].width / 2));
    };
    constexpr std::size_t max_segments = 4096;
    const std::size_t stride = curve.size() / max_segments + 1;
    for (std::size_t i = 0; i + 1 < curve.size(); i += stride) {
        const std::size_t next = std::min(i + stride, curve.size() - 1);
        lines.line(point(i, 0), point(next, 0), exclusion_style);
        for (const double side : {-1, 1}) lines.line(point(i, side), point(next, side), border_style);
    }
}

void add_guides(DebugDraw& lines, const Entity& entity, const Terrains& terrains) {
    const Transform world = to_transform(entity.world_matrix());
    if (const std::optional<Light> light = entity.light()) {
        for (const DebugStyle& style : {guide_style, hidden_style}) add_light_guides(lines, style, *light, world);
    }
    if (const std::optional<Camera> camera = entity.camera()) add_camera_guides(lines, *camera, world);
    add_curve(lines, entity.curve());
    const Json json = Json::parse(entity.to_json());
    for (const SizeBox& box : size_boxes(entity, json)) {
        if (box.component != "terrain" && box.component != "scatter") {
            for (const DebugStyle& style : {guide_style, hidden_style})
                lines.box(box.bounds(), style, transform_of(box.world_from_box));
            continue;
        }
        // A hair inside, where the terrain still has a height.
        const dvec3 half = box.size * 0.49999;
        const dvec3 other = half * dvec3(-1, 0, 1);
        add_draped_loop(lines, {box.to_world(half), box.to_world(other), box.to_world(-half), box.to_world(-other)},
                        terrains, border_style);
    }
    for (const Exclusion& exclusion : exclusions_of(entity, json))
        add_draped_loop(lines, exclusion.outline(), terrains, exclusion_style);
}

bool is_landform(const Row& row) {
    return row.kind == Kind::terrain || row.kind == Kind::scatter;
}

}  // namespace

double guide_reach(const Light& light) {
    return light.range > 0 && light.type != LightType::directional ? light.range : 2;
}

void mark_selection(View& view, Document& document) {
    if (!document.selection.lead()) return;
    constexpr int max_guided = 64;
    int guided = 0;
    const Terrains terrains(document);
    const std::vector<Row>& rows = document.rows();
    std::size_t selected_end = 0;
    std::size_t outlined_end = 0;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Row& row = rows[index];
        const bool is_selected = document.selection.contains(row.entity);
        if (is_selected) selected_end = std::max(selected_end, row.end);
        if (index >= selected_end) continue;
        const bool wants_guides = is_selected || is_landform(row);
        if (row.entity == document.selection.lead() || (wants_guides && guided++ < max_guided))
            add_guides(view.debug, row.entity, terrains);
        if (index < outlined_end) continue;
        // An outline takes in all descendants, so what holds a landform is marked part by part.
        if (std::ranges::none_of(std::span(rows).subspan(index, row.end - index), is_landform)) {
            view.selection.push_back(row.entity);
            outlined_end = row.end;
        } else if (row.kind == Kind::model && row.entity.bounds()) {
            view.debug.box(*row.entity.bounds(), guide_style);
        }
    }
}

}  // namespace oriel::editor
