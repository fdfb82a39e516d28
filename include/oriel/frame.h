// What an engine is asked to draw, and what it gives back.
#pragma once

#include <oriel/batch.h>
#include <oriel/debug_draw.h>
#include <oriel/pictures.h>
#include <oriel/scene.h>
#include <oriel/statistics.h>

namespace oriel::inline v1 {

/// A place in a picture.
struct Pixel {
    std::uint32_t x = 0;  ///< From the left.
    std::uint32_t y = 0;  ///< From the top.
};

/// One picture to draw. Any member may change from one frame to the next.
struct View {
    Scene scene;    ///< What to look at.
    Camera camera;  ///< From where.
    Size size;      ///< From 1 to Size::max_side pixels along each side.
    /// In place of the frame's. Views with equal settings share their dispatches.
    std::optional<Settings> settings;
    /// Tells which view of the frames before this one continues, for motion and for culling; unique within a frame.
    /// Without one, its capture texture or else its place in the list does, so give ids where views come and go.
    std::optional<std::uint64_t> id;
    /// Where the motion picture is measured from. Without it, the camera of a still has not moved, and that of a
    /// real-time frame has come from where the view was last drawn.
    std::optional<Camera> previous_camera;
    /// Unless empty, a `Texture::capture` of this view's size, which receives its linear picture. Such views are drawn
    /// before the others of their frame.
    Texture capture;
    /// Pixels to look up: see `Frame::picks`.
    std::vector<Pixel> picks;
    /// Says that this real-time frame does not continue the one before: TAA starts afresh, and the exposure jumps to
    /// what the meter asks for.
    bool camera_cut = false;
    /// Lines, shapes and text over this view's colour pictures.
    DebugDraw debug;
    /// Entities of the scene that get an outline, with their descendants. Those that are gone are skipped.
    std::vector<Entity> selection;
    /// If given, the view is not metered, and has this `ViewStatistics::exposure` whatever settings and volumes say.
    std::optional<float> exposure;
};

/// What a pixel showed.
struct Pick {
    std::size_t view = 0;          ///< The place of its view in the frame.
    Pixel pixel;                   ///< As it was asked for.
    std::uint32_t id = 0;          ///< As in the id picture: 0 if nothing was hit, or a billboard, text or widget.
    std::optional<Entity> entity;  ///< Nothing if nothing was hit, or what was hit has since left the scene.
    Vec3 position;                 ///< Of the surface, in the world; zero if nothing was hit.
};

/// What an engine drew.
struct Frame {
    std::vector<Pictures> views;          ///< In the order of the request.
    Statistics statistics;                ///< For all the views together.
    std::vector<Pick> picks;              ///< One for each of `View::picks`, view by view.
    std::map<Output, BatchArray> arrays;  ///< Of a batch, which has no `views`.
};

}  // namespace oriel::inline v1
