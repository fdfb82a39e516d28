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
        double metres(double value) const { return tidy(snapped(value, step_metres)); }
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
    /// A size is hidden where it would cover the gizmo's middle. A plus adds something, even if it is only clicked.
    enum class Look { size, point, plus } look = Look::size;
    bool can_rise = false;  ///< With Shift, it moves straight up and down.
    /// Takes the point out of the entity's JSON. It is empty unless the handle can be chosen and deleted.
    std::function<void(Json&)> remove;
};

/// The handles of an entity's light, boxes, exclusions and spline. `json` is the entity's.
std::vector<Handle> handles_of(const Entity& entity, const Json& json, const Lens& lens, const Terrains& terrains);

/// Shows and drags the handles of an entity that is selected alone.
class HandleTool {
public:
    /// The handles that can be told from the gizmo, with their places on the screen.
    using Shown = std::vector<std::pair<Handle, dvec2>>;

    Shown shown(Document& document, const Lens& lens);
    static std::optional<Handle> handle_at(const Shown& all, const dvec2& pointer);
    void draw(const Shown& all, const std::optional<Handle>& pointed) const;

    /// Starts dragging the handle under the pointer. Returns false if there is none.
    bool grab(Document& document, const Lens& lens, const dvec2& pointer, bool is_shifted);
    /// `pull` gives all but the target.
    void drag(Document& document, const Lens& lens, const dvec2& pointer, Handle::Pull pull);
    void release() { grip_.reset(); }
    /// Deletes the point that was last clicked, as one step. Returns false if none is chosen.
    bool remove_chosen(Document& document);

private:
    struct Grip {
        Entity entity;
        Json json;
        Handle handle;
        Scene ground;  ///< The terrains as they are without splines, which would shape them under the drag.
        dvec3 start;   ///< The point of the track that was under the pointer.
        std::optional<dvec2> last;
        std::string readout;
    };

    std::pair<Entity, std::uint64_t> json_source_;
    Json json_;
    std::optional<Grip> grip_;
    /// The choice of a point ends when the selection changes, or the number of points does.
    struct Choice {
        Handle handle;
        std::uint64_t selection_revision = 0;
        std::size_t point_count = 0;
    };
    std::optional<Choice> chosen_;
};

}  // namespace oriel::editor
