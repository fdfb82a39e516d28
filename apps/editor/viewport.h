// The picture of the scene, and all that the pointer does in it.
#pragma once

#include "editor/brush.h"
#include "editor/camera_preview.h"
#include "editor/gizmo.h"
#include "editor/handles.h"
#include "editor/markers.h"
#include "editor/navigator.h"
#include "editor/placing.h"
#include "editor/preview.h"
#include "editor/viewpoints.h"
#include "editor/workspace.h"

namespace oriel::editor {

class Viewport {
public:
    Viewport(Workspace& workspace, Preview& preview)
        : workspace_(workspace), preview_(preview), memory_(workspace.options().viewpoint_folder) {}

    /// Fills the rest of the current window.
    void draw(const std::optional<ImTextureRef>& picture);
    /// Hands the preview a new view, if anything in it has changed.
    void update_preview();
    /// The view without outline or guides, at the size that it has on the screen.
    View plain_view();

    void frame_selection();
    void look_through(const Camera& camera) {
        navigator.take_view(camera.fitted_to(full_size()), workspace_.document().scene());
    }
    /// Where to put a new entity: on the surface at a place of the window, or if that is outside the view, at the
    /// view's middle.
    Spot spot_for_new(const dvec2& place = dvec2(-1));
    Vec3 place_for_new() { return spot_for_new().position; }
    /// Stores the viewpoint for the scene's file, if the user has moved it.
    void remember_viewpoint();
    const Lens& lens() const { return lens_; }
    bool is_dragging() const { return drag_ != Drag::none; }

    Navigator navigator;
    Gizmo gizmo;
    HandleTool handles;
    CameraPreview camera_preview;
    BrushTool brush;
    bool uses_brush = false;
    bool shows_icons = true;
    bool shows_grid = true;

    /// Settings of the view alone, which are not saved.
    struct Inspection {
        std::string debug_view = "none";
        bool freezes_culling = false;
        bool times_passes = false;
        bool operator==(const Inspection&) const = default;
    } inspection;

private:
    enum class Drag { none, click, orbit, pan, fly, box, gizmo, handle, brush, game, spent };

    Size full_size() const;
    Camera camera();
    void follow_workspace();
    void take_dropped_asset();
    void draw_tools(const std::optional<dvec2>& hovering);
    void feed_game(const std::optional<dvec2>& pointer);
    Drag begin_drag(const dvec2& pointer);
    void continue_drag(const dvec2& pointer);
    void end_drag(const dvec2& pointer, const std::optional<Entity>& icon);
    void draw_caption();

    Workspace& workspace_;
    Preview& preview_;
    Icons icons_;
    Lens lens_;
    dvec2 pixel_scale_{1};
    Drag drag_ = Drag::none;
    dvec2 drag_start_{0};

    struct Game {
        UiInput input;
        Navigator navigator_before;
    };
    std::optional<Game> game_;
    std::uint64_t game_play_ = 0;
    std::uint64_t opened_count_ = 0;

    /// The scene's bounds, and the revision that they are of.
    std::pair<std::optional<Bounds>, std::uint64_t> bounds_;
    ViewpointMemory memory_;

    using Shown = std::tuple<std::uint64_t, std::uint64_t, double, Viewpoint, dvec3, dvec2, Inspection, bool, bool,
                             std::optional<Entity>>;
    std::optional<Shown> shown_;
    bool needs_cut_ = false;
};

}  // namespace oriel::editor
