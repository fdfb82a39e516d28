// The handles that move, rotate and scale the selection, about the middle of its entities' positions.
#pragma once

#include "editor/document.h"
#include "editor/lens.h"

namespace oriel::editor {

class Gizmo {
public:
    enum class Mode { move, rotate, scale, select };  ///< The last has no handles.

    Mode mode = Mode::move;
    bool is_local = false;  ///< Use the axes of the selection's lead entity, as scaling always does.
    bool snaps = false;     ///< Ctrl reverses this.
    double step_metres = 0.5;
    double step_degrees = 15;
    double step_scale = 0.1;

    /// Draws the gizmo, and highlights the handle under the pointer.
    void draw(const Document& document, const Lens& lens, const std::optional<dvec2>& pointer);
    /// Starts dragging the handle under the pointer. Returns false if there is none.
    bool grab(const Document& document, const Lens& lens, const dvec2& pointer);
    void drag(Document& document, const Lens& lens, const dvec2& pointer, bool reverses_snapping);
    void release() { grip_.reset(); }

private:
    struct Frame {
        dvec3 center{0};
        dmat3 axes{1};
        double length = 0;  ///< Of an axis, in metres.
    };
    struct Handle {
        enum class Shape { axis, plane, ring, middle } shape = Shape::middle;
        int axis = 0;  ///< The axis of an arrow, or the normal of a plane or a ring.
        bool operator==(const Handle&) const = default;
    };
    struct Outline {
        Handle handle;
        std::vector<dvec2> points;
    };
    struct Held {
        Entity entity;
        Transform transform;
        dvec3 world_position;
    };
    struct Grip {
        Frame frame;
        Handle handle;
        dvec2 start;
        dvec2 last;
        double radians = 0;
        std::vector<Held> held;
        std::string readout;
    };

    std::optional<Frame> frame_of(const Document& document, const Lens& lens) const;
    std::vector<Outline> outlines(const Frame& frame, const Lens& lens) const;
    static std::optional<Handle> handle_at(const std::vector<Outline>& outlines, const dvec2& pointer);
    void move(Document& document, const Lens& lens, const dvec2& pointer, double step);
    void rotate(Document& document, const Lens& lens, const dvec2& pointer, double step);
    void scale(Document& document, const Lens& lens, const dvec2& pointer, double step);

    std::optional<Grip> grip_;
};

}  // namespace oriel::editor
