// What a view's camera may have beyond a pinhole: a distorting lens, or the beams of a lidar.
#pragma once

#include "engine/frame/frame_order.h"

namespace oriel::inline v1 {

/// Adds the lenses and the beams of a frame's views to their extras. A view shares those of the one before if they fit,
/// as they do through most batches.
class Sensors {
public:
    explicit Sensors(const FrameOrder& order) : outputs_(order.outputs), is_for_host_(order.host.has_value()) {}

    /// `proxy` is the view's camera as a pinhole. Throws if the view asks for what its sensor cannot give.
    void add(const View& view, const ViewProxy& proxy, ViewExtras& extras);

private:
    void plan_lens(const Distortion& distortion, const ViewProxy& proxy, const std::optional<ViewProxy>& previous);
    void check_scan(const View& view) const;

    OutputSet outputs_;
    bool is_for_host_;
    Distortion distortion_;
    std::shared_ptr<const LensDistortion> lens_;
    std::map<const Lidar*, std::shared_ptr<const std::vector<Beam>>> beams_;
};

/// Throws if a style has effects that would show the seams between a lens's faces.
void check_style_for_lens(const LensDistortion& lens, const ViewStyle& style, OutputSet outputs);

}  // namespace oriel::inline v1
