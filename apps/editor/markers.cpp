#include "editor/markers.h"

#include "editor/form.h"
#include "editor/theme.h"

namespace oriel::editor {
namespace {

constexpr DebugStyle guide_style{.color = {1, 0.6f, 0.15f, 0.8f}};

/// With a rim of `count` corners, at `depth` down an entity's -Z.
void add_pyramid(DebugDraw& lines, const Transform& world, const dvec2& half_size, double depth, int count) {
    const auto corner = [&](int i) {
        const double angle = 2 * pi * (i + 0.5) / count;
        const dvec2 rim = dvec2(std::cos(angle), std::sin(angle)) * half_size / std::cos(pi / count);
        return plain(to_glm(world.position) + to_glm(world.rotation) * dvec3(rim, -depth));
    };
    for (int i = 0; i < count; ++i) {
        lines.line(corner(i), corner(i + 1), guide_style);
        if (i % (count / 4) == 0) lines.line(world.position, corner(i), guide_style);
    }
}

/// The box that the `size` under an entity's key spans. A size of two numbers is a rectangle in X and Z.
void add_size_box(DebugDraw& lines, const Json& entity, const std::string& key, const Transform& world) {
    if (!entity.contains(key)) return;
    const Json& size_schema = schema_at("/properties/entities/items/properties").at(key).at("properties").at("size");
    const Json size = entity[key].value("size", size_schema.value("default", Json()));
    if (size.is_null()) return;
    const bool is_flat = size.size() == 2;
    const dvec3 half =
        dvec3(size[0].get<double>(), is_flat ? 0 : size[1].get<double>(), size.back().get<double>()) / 2.0;
    lines.box({plain(-half), plain(half)}, guide_style, world);
}

void add_light(DebugDraw& lines, const Light& light, const Transform& world) {
    const bool has_range = light.range > 0 && std::isfinite(light.range);
    const double reach = has_range ? light.range : 2;
    if (light.type == LightType::directional) {
        lines.arrow(world.position, plain(to_glm(world.position) + to_glm(world.rotation) * dvec3(0, 0, -2)),
                    guide_style);
    } else if (light.type == LightType::spot) {
        add_pyramid(lines, world, dvec2(reach * std::sin(light.outer_cone_radians)),
                    reach * std::cos(light.outer_cone_radians), 32);
    } else if (light.type == LightType::rectangle) {
        const dvec3 half(light.size[0] / 2, light.size[1] / 2, 0);
        lines.box({plain(-half), plain(half)}, guide_style, {.position = world.position, .rotation = world.rotation});
        lines.arrow(world.position, plain(to_glm(world.position) + to_glm(world.rotation) * dvec3(0, 0, -0.5)),
                    guide_style);
    } else if (has_range) {
        lines.sphere(world.position, reach, guide_style);
    }
}

}  // namespace

std::optional<Entity> Icons::draw(Document& document, const Lens& lens, const std::optional<dvec2>& pointer) {
    const std::vector<Row>& rows = document.rows();
    if (std::exchange(rows_revision_, document.rows_revision()) != document.rows_revision()) {
        rows_.clear();
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (rows[i].visible && needs_icon(rows[i].kind)) rows_.push_back(i);
        }
    }
    struct Seen {
        double distance;
        dvec2 place;
        const Row* row;
    };
    std::vector<Seen> seen;
    for (const std::size_t row : rows_) {
        const dvec3 position = to_glm(rows[row].entity.world_position());
        const double distance = glm::distance(position, lens.eye());
        const std::optional<dvec2> place = lens.project(position);
        const bool is_in_view = place && glm::clamp(*place, lens.origin, lens.origin + lens.size) == *place;
        if (is_in_view && distance > 1e-6) seen.push_back({distance, *place, &rows[row]});
    }
    constexpr std::size_t max_icons = 200;
    const std::size_t count = std::min(seen.size(), max_icons);
    std::ranges::partial_sort(seen, seen.begin() + std::ptrdiff_t(count), {}, &Seen::distance);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float radius = em(0.85f);
    const Row* pointed = nullptr;
    for (std::size_t i = count; i-- > 0;) {
        const Row& row = *seen[i].row;
        const ImVec2 center = on_screen(seen[i].place);
        list.AddCircleFilled(center, radius, IM_COL32(20, 21, 25, 190));
        if (document.selection.contains(row.entity)) list.AddCircle(center, radius, colors::selected, 0, 2);
        draw_icon(list, row.kind, center, radius * 0.62f, color_of(row.kind));
        if (pointer && glm::distance(*pointer, seen[i].place) <= radius) pointed = &row;
    }
    if (!pointed) return {};
    if (!ImGui::IsAnyMouseDown()) ImGui::SetTooltip("%s", pointed->label.c_str());
    return pointed->entity;
}

void add_guides(DebugDraw& lines, const Entity& entity) {
    const Transform world = to_transform(entity.world_matrix());
    if (const std::optional<Light> light = entity.light()) add_light(lines, *light, world);
    if (const std::optional<Camera> camera = entity.camera()) {
        const double aspect_ratio = camera->aspect_ratio.value_or(16.0 / 9);
        add_pyramid(lines, world, dvec2(aspect_ratio, 1) * std::tan(camera->vertical_fov_radians / 2), 1, 4);
    }
    const Json json = Json::parse(entity.to_json());
    for (const ComponentDescription& component : component_descriptions()) {
        if (component.has_size_box) add_size_box(lines, json, component.key, world);
    }
    add_size_box(lines, json, "scatter", Transform{world.position});
}

}  // namespace oriel::editor
