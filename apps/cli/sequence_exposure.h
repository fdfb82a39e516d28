// The exposure of a sequence. Each still is metered alone, so a sequence of them would flicker.
#pragma once

#include "cli/shoot.h"

namespace oriel::cli {

/// Meters one-sample stills along a sequence, and smooths their exposures over time.
class SequenceExposure {
public:
    /// Draws nothing if there is a single frame, no display picture or no automatic exposure. `on_progress` is told
    /// the share of the metering that is done.
    SequenceExposure(Engine& engine, Shoot& shoot, const Settings& settings, const RenderArguments& arguments,
                     const std::function<void(double)>& on_progress);

    /// The value for `View::exposure`; nothing if the frame is exposed as a single still is.
    std::optional<float> at(std::uint32_t frame) const;

private:
    struct Reading {
        double frame = 0;
        double stops = 0;  ///< The base 2 logarithm of the exposure.
    };

    std::vector<Reading> readings_;
    double sigma_frames_;
};

}  // namespace oriel::cli
