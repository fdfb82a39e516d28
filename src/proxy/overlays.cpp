#include "proxy/overlays.h"

#include "base/transforms.h"

#include <algorithm>

namespace oriel {

uint DrawList::add_image(const std::shared_ptr<const TextureData>& image) {
    auto found = std::ranges::find(images, image);
    if (found == images.end()) found = images.insert(found, image);
    return uint(found - images.begin());
}

CanvasPlane plane_of(const WorldCanvas& world_canvas, const dmat4& world_from_entity, const ViewProxy& view) {
    const dvec3 position(world_from_entity[3]);
    glm::dmat2x3 axes(dvec3(world_from_entity[0]), -dvec3(world_from_entity[1]));
    dvec2 lengths(glm::length(axes[0]), glm::length(axes[1]));
    if (std::min(lengths.x, lengths.y) == 0) return {position};
    if (world_canvas.in_pixels) {
        const dvec4 edges = edges_of(view);
        const double ahead = view.lens.orthographic ? 1 : glm::dot(view.eye - position, view.world_from_view[2]);
        lengths = dvec2(edges.y - edges.x, edges.w - edges.z) / dvec2(view.size) * std::max(ahead, 0.0);
    }
    if (world_canvas.stand.facing != Facing::entity) axes = {view.world_from_view[0], -view.world_from_view[1]};
    if (world_canvas.stand.facing == Facing::upright) {
        const dvec3 back = view.lens.orthographic ? view.world_from_view[2] : view.eye - position;
        const dvec3 up = up_vector(view.is_z_up);
        if (const dvec3 right = glm::cross(up, back); right != dvec3(0)) axes = {right, -up};
    }
    const dvec3 right = glm::normalize(axes[0]) * (lengths.x * world_canvas.scale);
    const dvec3 down = glm::normalize(axes[1]) * (lengths.y * world_canvas.scale);
    const dvec2 anchor(world_canvas.stand.anchor * world_canvas.draw_list->size);
    return {position - right * anchor.x - down * anchor.y, right, down};
}

Box bounds_of(const WorldCanvas& world_canvas, const dmat4& world_from_entity) {
    const vec2 anchor = world_canvas.stand.anchor;
    const double reach =
        glm::length(glm::max(anchor, 1.0f - anchor) * world_canvas.draw_list->size) * world_canvas.scale;
    return transformed({dvec3(-reach), dvec3(reach)},
                       world_canvas.in_pixels ? world_from_entity * dmat4(dmat3(0)) : world_from_entity);
}

CanvasPlane plane_of_hud(const UiComponent& ui, const DrawList& draw_list, uvec2 view_size) {
    const float scale = ui.scale * (ui.view_height ? float(view_size.y) / *ui.view_height : 1);
    const vec2 corner = glm::round(ui.anchor * (vec2(view_size) - draw_list.size * scale) + ui.offset * scale);
    return {dvec3(corner, 0), {scale, 0, 0}, {0, scale, 0}};
}

}  // namespace oriel
