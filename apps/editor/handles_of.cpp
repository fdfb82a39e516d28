// Which handles each component has, and what dragging them does to its fields.
#include <fmt/format.h>

#include "editor/exclusions.h"
#include "editor/extents.h"
#include "editor/guides.h"
#include "editor/handles.h"
#include "editor/splines.h"
#include "editor/theme.h"

namespace oriel::editor {
namespace {

using Pull = Handle::Pull;
using Track = Handle::Track;

/// A size or a range of 0 would be refused, or would mean no limit.
constexpr double least_metres = 1e-3;

std::string in_metres(double length) {
    return fmt::format("{:.4g} m", length);
}

/// A handle that sets a field of the light to its distance from the light.
Handle light_distance_handle(const char* key, const dvec3& origin, const dvec3& direction, double distance) {
    return {title_of(key), origin + direction * distance, Track::line, direction, [=](Json& json, const Pull& pull) {
                const double length = std::max(pull.metres(glm::dot(pull.target - origin, direction)), least_metres);
                json["light"][key] = length;
                return in_metres(length);
            }};
}

void add_cone_handles(std::vector<Handle>& handles, const Light& light, const dvec3& origin, const dvec3& axis,
                      const Lens& lens) {
    const dvec3 across = glm::cross(axis, lens.to_eye(origin));
    const dvec3 side = glm::length(across) > 0.05 ? glm::normalize(across)
                                                  : glm::normalize(lens.right() - axis * glm::dot(axis, lens.right()));
    const auto add = [&](const char* key, double radians, const dvec3& out, double reach, double low, double high) {
        handles.push_back({title_of(key), origin + (axis * std::cos(radians) + out * std::sin(radians)) * reach,
                           Track::plane, glm::cross(axis, out), [=](Json& json, const Pull& pull) {
                               const dvec3 arm = pull.target - origin;
                               const double degrees = std::clamp(
                                   pull.degrees(std::atan2(glm::dot(arm, out), glm::dot(arm, axis))), low, high);
                               json["light"][key] = degrees;
                               return fmt::format("{:.1f}°", degrees);
                           }});
    };
    constexpr double least_gap_degrees = 0.1;
    const double inner = glm::degrees(double(light.inner_cone_radians));
    const double outer = glm::degrees(double(light.outer_cone_radians));
    add("outer_cone", light.outer_cone_radians, side, guide_reach(light), std::min(inner + least_gap_degrees, 90.0),
        90);
    add("inner_cone", light.inner_cone_radians, -side, guide_reach(light) * inner_cone_share, 0,
        std::max(outer - least_gap_degrees, 0.0));
}

void add_light_handles(std::vector<Handle>& handles, const Entity& entity, const Lens& lens) {
    const std::optional<Light> light = entity.light();
    if (!light || light->type == LightType::directional) return;
    const Transform world = to_transform(entity.world_matrix());
    const dvec3 origin = to_glm(world.position);
    const dvec3 axis = to_glm(world.rotation) * dvec3(0, 0, -1);
    // To the left, where the gizmo's arrows seldom are.
    const dvec3 sideways = -lens.right();
    handles.push_back(
        light_distance_handle("range", origin, light->type == LightType::point ? sideways : axis, guide_reach(*light)));
    if (light->type != LightType::rectangle && light->radius > 0) {
        handles.push_back(
            light_distance_handle("radius", origin, glm::cross(sideways, -lens.forward()) * -1.0, light->radius));
    }
    if (light->type == LightType::spot) add_cone_handles(handles, *light, origin, axis, lens);
}

/// Each face moves alone, which takes the entity half as far. With Shift, the opposite face moves too.
void add_box_handles(std::vector<Handle>& handles, const Entity& entity, const SizeBox& box) {
    if (glm::determinant(box.world_from_box) == 0) return;
    for (const int axis : box.axes) {
        for (const double side : {-1, 1}) {
            const dvec3 column = dvec3(box.world_from_box[axis]) * side;
            const dvec3 face = box.to_world(dvec3(0)) + column * box.size[axis] / 2.0;
            const auto resize = [=, position = to_glm(entity.transform().position)](Json& json, const Pull& pull) {
                const double moved = glm::dot(pull.target - face, column) / glm::dot(column, column);
                dvec3 size = box.size;
                size[axis] = std::max(pull.metres(size[axis] + moved * (pull.is_shifted ? 2 : 1)), least_metres);
                Json& list = json[box.component]["size"] = Json::array();
                for (const int each : box.axes) list.push_back(size[each]);
                const dvec3 shift = column * (pull.is_shifted ? 0 : (size[axis] - box.size[axis]) / 2);
                json["position"] = json_of(position + dmat3(parent_from_world(entity)) * shift);
                return in_metres(size[axis]);
            };
            handles.push_back({title_of(box.component) + " size", face, Track::line, glm::normalize(column), resize});
        }
    }
}

void add_exclusion_handles(std::vector<Handle>& handles, const Exclusion& shape, const Terrains& terrains) {
    const auto add = [&](const char* what, const dvec3& place, std::function<std::string(Json&, const Pull&)> apply) {
        handles.push_back(
            {std::string("Exclusion ") + what, terrains.drape(place), Track::ground, {0, 1, 0}, std::move(apply)});
    };
    const auto add_point = [&](const char* what, const char* key, const dvec3& place) {
        add(what, place, [=](Json& json, const Pull& pull) {
            json[shape.pointer / key] = {pull.metres(pull.target.x), pull.metres(pull.target.z)};
            return fmt::format("{:.2f}, {:.2f}", pull.metres(pull.target.x), pull.metres(pull.target.z));
        });
        handles.back().look = Handle::Look::point;
    };
    add_point(shape.end ? "start" : "centre", "center", shape.center);
    if (shape.end) add_point("end", "end", *shape.end);

    const dvec3 middle = shape.end ? (shape.center + *shape.end) / 2.0 : shape.center;
    const dvec3 edge = middle - shape.z_axis() * (shape.is_box() ? shape.size.y / 2 : 0);
    add("radius", edge - shape.z_axis() * shape.radius, [=](Json& json, const Pull& pull) {
        const double radius =
            std::max(pull.metres(glm::dot(edge - pull.target, shape.z_axis())), shape.is_box() ? 0 : least_metres);
        json[shape.pointer / "radius"] = radius;
        return in_metres(radius);
    });
    if (!shape.is_box()) return;
    for (const int index : {0, 1}) {
        const dvec3 axis = index == 0 ? shape.x_axis : shape.z_axis();
        add("size", middle + axis * shape.size[index] / 2.0, [=](Json& json, const Pull& pull) {
            const double size = std::max(pull.metres(2 * glm::dot(pull.target - middle, axis)), least_metres);
            json[shape.pointer / "size" / std::size_t(index)] = size;
            return in_metres(size);
        });
    }
    add("rotation", middle - shape.x_axis * (shape.size.x / 2 + shape.radius), [=](Json& json, const Pull& pull) {
        const double degrees = pull.degrees(std::atan2(pull.target.z - middle.z, middle.x - pull.target.x));
        json[shape.pointer / "rotation"] = degrees;
        return fmt::format("{:.1f}°", degrees);
    });
}

}  // namespace

std::vector<Handle> handles_of(const Entity& entity, const Json& json, const Lens& lens, const Terrains& terrains) {
    std::vector<Handle> handles;
    add_light_handles(handles, entity, lens);
    for (const SizeBox& box : size_boxes(entity, json)) {
        // Another size would stretch all of a terrain.
        if (box.component == "terrain") continue;
        const std::size_t first = handles.size();
        add_box_handles(handles, entity, box);
        if (box.component != "scatter") continue;
        for (Handle& handle : std::span(handles).subspan(first)) handle.position = terrains.drape(handle.position);
    }
    for (const Exclusion& exclusion : exclusions_of(entity, json)) add_exclusion_handles(handles, exclusion, terrains);
    add_spline_handles(handles, entity, json, lens);
    return handles;
}

}  // namespace oriel::editor
