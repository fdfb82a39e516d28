// Sorts the views of a frame into groups.
#pragma once

#include "render/frame/frame_request.h"

namespace oriel {

class GpuScene;

/// Where the shadows of suns come from, whatever those of lamps do.
enum class SunShadows {
    rays,
    maps,
    maps_and_rays,  // the rays meet only props, and find the leaks and the tints that a map cannot hold
};

/// A group of views with the settings that they share. A pass is given the group and its own settings alone.
struct FrameGroup : ViewGroup {
    RenderSettings settings;
    /// Its views show nothing but surfaces and the background: no media, effects, decals, overlays or user's passes.
    bool has_only_surfaces = false;
    bool fuses = false;       // it is drawn by the fused passes
    bool is_implied = false;  // these two as in ViewExtras
    uint turn = 0;
    SunShadows suns = SunShadows::rays;
    std::vector<ViewProxy> earlier_views;  // none, or for each view what its motion is measured from

    /// The previous camera that a view has been given, if any.
    std::optional<ViewProxy> given_previous(std::size_t index) const;

    bool maps_suns() const { return suns != SunShadows::rays; }

    OutputSet outputs_of(const FrameRequest& request) const { return is_implied ? OutputSet{} : request.outputs; }
    const HostFrame* host_of(const FrameRequest& request) const { return is_implied ? nullptr : request.host; }
};

/// Joins the views of one style, unless their sizes differ so much that they are cheaper apart. The groups are in the
/// order of drawing. Without a `scene`, no view is taken to have only surfaces.
std::vector<FrameGroup> group_views(const FrameRequest& request, GpuScene* scene = nullptr);

/// The views of a group several times over, each time for another sample.
FrameGroup repeated(const FrameGroup& group, uint count);
/// Some of a group's views. They must be the faces of whole pictures.
FrameGroup part_of(const FrameGroup& group, std::size_t first, std::size_t count);

}  // namespace oriel
