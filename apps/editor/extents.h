// How much room entities take, including those that have no geometry.
#pragma once

#include "editor/document.h"
#include "editor/json.h"
#include "editor/lens.h"

namespace oriel::editor {

/// The box or the rectangle that the `size` of a component spans around its entity.
struct SizeBox {
    std::string component;
    dmat4 world_from_box{1};
    std::vector<int> axes;  ///< The axis of the box that each number of `size` measures.
    dvec3 size{0};

    Bounds bounds() const { return {plain(size / -2.0), plain(size / 2.0)}; }
    dvec3 to_world(const dvec3& point) const { return world_from_box * dvec4(point, 1); }
};

/// The boxes of an entity's volumes, lake, scatter, terrain, capture and rectangular light. `json` is the entity's.
std::vector<SizeBox> size_boxes(const Entity& entity, const Json& json);

/// The bounds of an entity's own geometry and boxes, or nothing if it has neither.
std::optional<Bounds> extent_of(const Entity& entity);

/// The bounds of the selection with its descendants, or of the scene if nothing is selected.
std::optional<Bounds> bounds_to_frame(Document& document);

/// The visible entities that a rectangle of the window selects. Those are the icons in it, and the things whose middle
/// lies in it, unless they are over twice as large as it is, as the ground under them may be. A nested scene's
/// holder stands for its entities.
std::vector<Entity> entities_in_rectangle(Document& document, const Lens& lens, const dvec2& one, const dvec2& other);

}  // namespace oriel::editor
