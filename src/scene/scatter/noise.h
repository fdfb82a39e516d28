// Functions of the places of candidates. They repeat only after 2^32 features, and are as fine far from the origin as
// near it.
#pragma once

#include "scene/scatter/candidates.h"

namespace oriel::scene {

struct Noise {
    double size = 50;  // metres
    uint seed = 0;
    uint octaves = 3;
    float gain = 0.5f;
};

/// Octaves of gradient noise (Perlin 2002, "Improving noise"), mapped so that its values are about even from 0 to 1.
std::vector<float> noise_at(const Candidates& candidates, const Noise& noise);

/// A value from 0 up to 1 for each candidate, which is constant within each of some ragged patches.
std::vector<float> patches_at(const Candidates& candidates, double size, uint seed);

/// An independent random value from 0 up to 1 for each candidate.
std::vector<float> randoms_of(const Candidates& candidates, uint salt);

}  // namespace oriel::scene
