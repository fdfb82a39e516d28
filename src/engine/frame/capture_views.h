// The views that the `capture` components of a frame's scenes imply.
//
// A capture has one texture, but a mirror shows another picture to each viewer. Viewers therefore take turns: the
// captures that one needs are drawn, then it is, and then come the captures of the next.
#pragma once

#include <map>

#include "engine/frame/frame_order.h"
#include "engine/frame/settings_choice.h"

namespace oriel::inline v1 {

class CaptureViews {
public:
    /// The order need have nothing but its kind and its outputs.
    CaptureViews(const FrameOrder& order, std::span<const View> viewers, const Settings& settings);

    /// The viewers, and after them the implied views.
    std::span<const View> all() const { return all_.empty() ? viewers_ : all_; }
    /// Completes the extras of an order that has been given `all`.
    void arrange(FrameOrder& order);

private:
    struct Shot {
        uint entity = 0;
        Camera camera;
        bool is_mirror = false;
        bool flips = false;
    };
    /// The latest turn that was given out in a world.
    struct Turn {
        uint number = 0;
        std::vector<uint> monitors;
        const RenderSettings* settings = nullptr;  // null unless another viewer may share the turn
    };

    std::vector<Shot> shots_for(scene::World& world, const View& viewer, const RenderSettings& settings) const;
    void add_viewer(std::size_t index, uint first_turn);
    const Settings& settings_for_capture(const RenderSettings& of_viewer);

    const FrameOrder& order_;
    std::span<const View> viewers_;
    SettingsChoice choice_;
    std::map<const RenderSettings*, Settings> capture_settings_;
    std::map<const scene::World*, Turn> turns_;
    std::vector<View> all_;           // empty if no scene has a capture
    std::vector<ViewExtras> extras_;  // of each; only the members for captures
};

}  // namespace oriel::inline v1
