// The dots in the view that change an entity's own fields when they are dragged, such as a light's range.
#pragma once

#include <functional>

#include "editor/ground.h"
#include "editor/json.h"

namespace oriel::editor {

struct Handle {
    /// What a drag moves along. The ground is the terrain under the pointer, or else the handle's level.
    enum class Track { line, plane, ground };
    struct Pull {
        dvec3 target{0};         ///< Where the handle has been dragged to.
        double step_metres = 0;  ///< To snap to, or 0.
        double step_degrees = 0;
        bool is_shifted = false;  ///< Shift is held.

        /// These snap a value, or else round off the digits that no pointer could mean.
        double metres(double value) const { return std::round(snapped(value, step_metres) * 1e4) / 1e4; }
        double degrees(double radians) const {
            return std::round(snapped(glm::degrees(radians), step_degrees) * 10) / 10;
        }
    };

    std::string label;
    dvec3 position{0};
    Track track = Track::line;
    dvec3 direction{0, 1, 0};  ///< The unit vector along the line, or across the plane.
    /// Changes the entity's JSON, as it was when the drag began. Returns the new value in words.
    std::function<std::string(Json&, const Pull&)> apply;
    /// True for a point of a shape, which shows even where it covers the gizmo's middle.
    bool is_point = false;
};

/// The handles of an entity's light, boxes and exclusions. `json` is the entity's.
std::vector<Handle> handles_of(const Entity& entity, const Json& json, const Lens& lens, const Terrains& terrains);

/// Shows and drags the handles of an entity that is selected alone.
class HandleTool {
public:
    void draw(Document& document, const Lens& lens, const std::optional<dvec2>& pointer);
    bool is_over_handle(Document& document, const Lens& lens, const dvec2& pointer);

    /// Starts dragging the handle under the pointer. Returns false if there is none.
    bool grab(Document& document, const Lens& lens, const dvec2& pointer);
    /// `pull` gives all but the target.
    void drag(Document& document, const Lens& lens, const dvec2& pointer, Handle::Pull pull);
    void release() { grip_.reset(); }

private:
    struct Grip {
        Entity entity;
        Json json;
        Handle handle;
        dvec3 start;  ///< The point of the track that was under the pointer.
        dvec2 last;
        std::string readout;
    };

    /// The handles that can be told from the gizmo, with their places on the screen.
    std::vector<std::pair<Handle, dvec2>> shown(Document& document, const Lens& lens);
    std::optional<Handle> handle_at(Document& document, const Lens& lens, const dvec2& pointer);

    std::pair<Entity, std::uint64_t> json_source_;
    Json json_;
    std::optional<Grip> grip_;
};

}  // namespace oriel::editor
