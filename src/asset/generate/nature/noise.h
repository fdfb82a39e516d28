// The noise functions that plants, rocks and ground textures are made from.
#pragma once

#include "base/math.h"

namespace oriel::nature {

/// Returns the smoothstep that is 0 at `from` and 1 at `to`. The two may be in either order.
float ramp(float from, float to, float value);

/// Returns fractal gradient noise that tiles over the unit square, mostly within 0.5 of 0. The first octave has
/// `cells`.
float tiled_noise(vec2 point, ivec2 cells, uint octaves, uint seed, float gain = 0.55f);

/// A sample of Worley's cellular noise. Lengths are in cells.
struct WorleySample {
    vec2 offset;  // from the centre of the nearest cell
    float edge;   // about twice the distance to the cell's border
    vec3 traits;  // random values from -1 to 1, constant over the cell
};

/// Returns a sample of cellular noise that tiles over the unit square.
WorleySample tiled_worley(vec2 point, ivec2 cells, uint seed);

/// Returns fractal 3D value noise with cells of size 1, mostly within 0.7 of 0.
float solid_noise(vec3 point, uint octaves, uint seed);

}  // namespace oriel::nature
