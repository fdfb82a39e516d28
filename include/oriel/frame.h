// What an engine is asked to draw, and what it gives back.
#pragma once

#include <oriel/batch.h>
#include <oriel/debug_draw.h>
#include <oriel/pictures.h>
#include <oriel/scene.h>
#include <oriel/statistics.h>

namespace oriel::inline v1 {

/// The position of a pixel in a picture.
struct Pixel {
    std::uint32_t x = 0;  ///< The column, from the left.
    std::uint32_t y = 0;  ///< The row, from the top.
};

/// One picture to draw. Any member may change from one frame to the next.
struct View {
    Scene scene;    ///< The scene to draw.
    Camera camera;  ///< The camera to draw it from.
    Size size;      ///< From 1 to Size::max_side pixels along each side.
    /// Settings for this view, in place of the frame's. Views with equal settings share their dispatches.
    std::optional<Settings> settings;
    /// Identifies the view from frame to frame, for motion vectors and culling. It must be unique within a frame. A
    /// view without an id is identified by its capture texture, or else by its index, so give ids if views come and go.
    std::optional<std::uint64_t> id;
    /// The camera from which motion vectors are measured. Without it, the camera of a still has not moved, and a
    /// real-time frame uses the camera with which the view was last drawn.
    std::optional<Camera> previous_camera;
    /// A `Texture::capture` of the view's size that receives its linear picture, or an empty handle. Views with a
    /// capture are drawn before the other views of their frame.
    Texture capture;
    /// Pixels to look up: see `Frame::picks`.
    std::vector<Pixel> picks;
    /// True if this real-time frame does not continue the previous one. TAA restarts, and the exposure jumps to its
    /// metered value.
    bool camera_cut = false;
    /// Lines, shapes and text to draw over this view's colour pictures.
    DebugDraw debug;
    /// Entities of the scene to outline, with their descendants. Destroyed entities are skipped.
    std::vector<Entity> selection;
    /// A fixed `ViewStatistics::exposure`. If it is given, the view is not metered, whatever settings and volumes say.
    std::optional<float> exposure;
};

/// The result of looking up one pixel.
struct Pick {
    std::size_t view = 0;          ///< The index of the pick's view in the frame.
    Pixel pixel;                   ///< The pixel that was asked for.
    std::uint32_t id = 0;          ///< The object id, or 0 for nothing, a billboard, a text or a widget.
    std::optional<Entity> entity;  ///< The entity that was hit, unless it has since left the scene.
    Vec3 position;                 ///< The world-space point that was hit, or zero if there was none.
};

/// What an engine drew.
struct Frame {
    std::vector<Pictures> views;          ///< The pictures of each view, in the order of the request.
    Statistics statistics;                ///< The cost of all the views together.
    std::vector<Pick> picks;              ///< One result for each of `View::picks`, view by view.
    std::map<Output, BatchArray> arrays;  ///< The outputs of a batch, for which `views` is empty.
    /// With `BatchOptions::measures_objects`: for each view, the objects that it shows, in the order in which its rows
    /// first meet them.
    std::vector<std::vector<ObjectExtent>> objects;
};

}  // namespace oriel::inline v1
