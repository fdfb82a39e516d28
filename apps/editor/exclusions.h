// The shapes that a scatter's `exclude` modifiers clear.
#pragma once

#include "editor/json.h"

namespace oriel::editor {

/// A point, a box or a line on the XZ plane of the world, widened by a radius.
struct Exclusion {
    Json::json_pointer pointer;  ///< To its keys in the entity's JSON.
    dvec3 center{0};
    std::optional<dvec3> end;
    dvec2 size{0};
    double radius = 0;
    dvec3 x_axis{1, 0, 0};  ///< Of the box, or along the line.

    dvec3 z_axis() const { return {-x_axis.z, 0, x_axis.x}; }
    bool is_box() const { return !end && size != dvec2(0); }
    /// The corners of the edge, all the way round.
    std::vector<dvec3> outline() const;
};

/// The exclusions in an entity's JSON, at the height of the entity.
std::vector<Exclusion> exclusions_of(const Entity& entity, const Json& json);

}  // namespace oriel::editor
