// The waves that a wind raises.
#pragma once

#include <vector>

#include "proxy/components/water.h"

namespace oriel {

struct WaveTrain {
    dvec2 frequency{0};  // turns for each metre along X and Z
    double hertz = 0;
    double amplitude = 0;
    double phase = 0;  // in turns, at the entity and at time 0
    double reach = 0;  // as in Wave
};

struct Spectrum {
    std::vector<WaveTrain> trains;  // wave_count of them, the longest first; none if the water is still
    double reach = 0;               // the next four as in WaterBody
    double steepness = 0;
    double slope = 0;
    dvec2 squared_slopes{0};
};

/// Along X and Z: where a wind of this direction blows.
dvec2 downwind(double degrees);

/// `fetch_metres` is how far the wind has blown over the water.
Spectrum make_spectrum(const WaterComponent& water, double fetch_metres);

}  // namespace oriel
