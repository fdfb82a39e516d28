#include "editor/extents.h"

#include "editor/ground.h"
#include "editor/schema.h"

namespace oriel::editor {
namespace {

/// Each component takes the parts of its entity's transform that its documentation names.
dmat4 frame_of_component(const std::string& component, const Entity& entity) {
    const dmat4 whole = to_glm(entity.world_matrix());
    const Transform world = to_transform(entity.world_matrix());
    const dmat4 moved = glm::translate(dmat4(1), to_glm(world.position));
    if (component == "scatter" || component == "terrain") return moved;
    if (component == "probe" || component == "light") return moved * glm::mat4_cast(to_glm(world.rotation));
    if (component != "water") return whole;
    const dmat4 turned = glm::rotate(moved, std::atan2(-whole[0].z, whole[0].x), {0, 1, 0});
    return glm::scale(turned, glm::abs(to_glm(world.scale)));
}

void enclose_tree(std::optional<Bounds>& all, const Entity& entity, const Terrains& terrains) {
    const std::vector<Entity> children = entity.children();
    for (const Entity& child : children) enclose_tree(all, child, terrains);
    const std::optional<Bounds> extent = extent_of(entity);
    if (!extent && !children.empty()) return;
    if (extent && kind_of(entity) == Kind::scatter) {
        // Its plants stand on the ground, which may be far above or below the entity.
        for (int corner = 0; corner < 8; ++corner) enclose(all, terrains.drape(corner_of(*extent, corner)));
        return enclose(all, terrains.drape(center_of(*extent)));
    }
    // A sea has no end, so some of it is shown.
    const dvec3 around = kind_of(entity) == Kind::water ? dvec3(50, 0, 50) : dvec3(1);
    const dvec3 position = to_glm(entity.world_position());
    enclose(all, extent ? to_glm(extent->min) : position - around);
    enclose(all, extent ? to_glm(extent->max) : position + around);
}

/// The diagonal of bounds on the screen; infinite if they reach behind the eye.
double pixels_across(const Bounds& bounds, const Lens& lens) {
    std::optional<Bounds> seen;
    for (int corner = 0; corner < 8; ++corner) {
        const std::optional<dvec2> place = lens.project(corner_of(bounds, corner));
        if (!place) return std::numeric_limits<double>::infinity();
        enclose(seen, dvec3(*place, 0));
    }
    return glm::length(size_of(*seen));
}

}  // namespace

std::vector<SizeBox> size_boxes(const Entity& entity, const Json& json) {
    std::vector<std::string> components = {"scatter", "terrain", "capture"};
    for (const ComponentDescription& component : component_descriptions()) {
        if (component.has_size_box) components.push_back(component.key);
    }
    if (field_of(json, "light", "type") == "rectangle") components.emplace_back("light");
    std::vector<SizeBox> boxes;
    for (const std::string& component : components) {
        if (entity.load_error() || !json.contains(component) || json[component].value("unbounded", false)) continue;
        const Json size = field_of(json, component, "size");
        if (!size.is_array()) continue;
        SizeBox& box = boxes.emplace_back(component, frame_of_component(component, entity));
        box.axes = size.size() == 3 ? std::vector{0, 1, 2}
                                    : std::vector{0, component == "light" || component == "capture" ? 1 : 2};
        for (std::size_t i = 0; i < size.size(); ++i) box.size[box.axes[i]] = size[i];
    }
    return boxes;
}

std::optional<Bounds> extent_of(const Entity& entity) {
    std::optional<Bounds> extent = entity.bounds();
    if (extent) return extent;
    for (const CurvePoint& point : entity.curve()) {
        for (const double side : {-0.5, 0.5})
            enclose(extent, to_glm(point.position) + dvec3(side, 0, side) * point.width);
    }
    for (const SizeBox& box : size_boxes(entity, Json::parse(entity.to_json()))) {
        for (int corner = 0; corner < 8; ++corner) enclose(extent, box.to_world(corner_of(box.bounds(), corner)));
    }
    return extent;
}

std::optional<Bounds> bounds_to_frame(Document& document) {
    if (!document.selection.lead()) return document.scene().bounds();
    std::optional<Bounds> all;
    const Terrains terrains(document);
    for (const Entity& entity : document.selection.topmost()) enclose_tree(all, entity, terrains);
    return all;
}

std::vector<Entity> entities_in_rectangle(Document& document, const Lens& lens, const dvec2& one, const dvec2& other) {
    const auto holds = [&](const dvec3& point) {
        const std::optional<dvec2> place = lens.project(point);
        return place && glm::clamp(*place, glm::min(one, other), glm::max(one, other)) == *place;
    };
    std::vector<Entity> found;
    for (const Row& row : document.rows()) {
        if (!row.visible || row.kind == Kind::group || row.kind == Kind::scene) continue;
        const std::optional<Bounds> extent = needs_icon(row.kind) ? std::nullopt : extent_of(row.entity);
        if (extent ? holds(center_of(*extent)) && pixels_across(*extent, lens) <= 2 * glm::distance(one, other)
                   : holds(to_glm(row.entity.world_position()))) {
            found.push_back(outermost_holder(row.entity));
        }
    }
    return found;
}

}  // namespace oriel::editor
