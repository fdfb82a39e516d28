// Views that are drawn together.
#pragma once

#include <memory>
#include <optional>
#include <vector>
#include "proxy/beam_data.h"
#include "proxy/distortion.h"
#include "proxy/object_frame_data.h"
#include "proxy/view.h"

namespace oriel {

struct PostAssets;
struct TextureData;
struct UserPassList;
struct ViewOverlays;

/// What a view may have beyond its camera.
struct ViewExtras {
    std::optional<std::uint64_t> id;                    // names its history; by default, its place in the frame does
    uint style = 0;                                     // among the request's
    std::optional<ViewProxy> previous;                  // what motion is measured from, in place of its history
    std::shared_ptr<const TextureData> capture;         // of the view's size; receives its linear picture
    std::vector<uvec2> picks;                           // pixels within the view
    bool camera_cut = false;                            // TAA and the exposure forget the frames before
    std::shared_ptr<const ViewOverlays> overlays;       // may be null
    std::shared_ptr<const LensDistortion> distortion;   // if there is one, the view is its source
    std::shared_ptr<const std::vector<Beam>> beams;     // of a lidar, with one for each pixel; else null
    std::shared_ptr<const std::vector<uvec3>> classes;  // of its world: rising runs of ids as first, end and class
    std::shared_ptr<const std::vector<ObjectFrame>> object_frames;  // of its world's meshes, by rising ids
    uint id_end = 0;  // unless 0, the objects that it shows are measured; their ids are below this

    // For mirrors and monitors.
    uint turn = 0;               // views are drawn in the order of their turns, and within one the captures first
    bool is_implied = false;     // it draws nothing but its capture. Such views come last in a request
    bool flips_capture = false;  // from left to right
    /// A still clears these textures before it bakes probes, and before this view if that is implied.
    std::vector<std::shared_ptr<const TextureData>> clears;
};

/// What makes a view the same one from frame to frame.
struct ViewKey {
    WorldId world{};
    bool named = false;
    std::uint64_t id = 0;  // unless named, its place in the frame
    uint repeat = 0;       // tells apart the samples of one view that are drawn together
    uint face = 0;         // see ViewGroup::faces

    auto operator<=>(const ViewKey&) const = default;
};

/// Views of one frame that share their dispatches.
struct ViewGroup {
    const UserPassList* passes = nullptr;
    const PostAssets* post = nullptr;
    bool captures = false;
    bool distorts = false;
    uint faces = 1;  // each picture is taken from so many views, which follow each other; see LensDistortion
    const std::vector<Beam>* beams = nullptr;  // set if the views are scans of a lidar
    std::vector<uint> members;                 // places in the request; the lists below have an entry for each
    std::vector<ViewProxy> views;
    std::vector<const ViewExtras*> extras;
    std::vector<ViewKey> keys;
};

}  // namespace oriel
