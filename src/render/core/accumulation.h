// The state that the samples of one picture share.
#pragma once

#include "gpu/resources.h"

namespace oriel {

/// Sums the samples of one picture. It lives from the first sample to the last.
struct Accumulation {
    uint sample_count = 1;
    uint samples_taken = 0;  // before this one; the renderer counts them
    uint noise_index = 0;    // counts the samples of a still, and under TAA the frames; else 0
    /// The display picture shows the samples' mean light, as a sensor gathers it over its lens and its exposure.
    /// Otherwise it is the mean of what each would show.
    bool averages_light = false;
    bool keeps_exposures = false;  // even if there is only one sample
    gpu::SharedBuffer display_sum;
    gpu::SharedBuffer linear_sum;
    gpu::SharedBuffer exposures;  // what the first sample metered
};

}  // namespace oriel
