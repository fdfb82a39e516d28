// Animated glTF files, and what they should look like, worked out with no help from the code that plays them.
#pragma once

#include "support/gltf/builder.h"

namespace oriel::test {

/// Adds a channel, with a sampler of its own, to a clip. Returns the JSON pointer of the sampler.
std::string add_channel(Gltf& file, int clip, int node, const std::string& path, const std::vector<float>& times,
                        const std::vector<float>& values, const char* interpolation = "LINEAR");

/// An open tube up the Y axis from 0 to 2. Node 0 shows it, and has a transform that must be ignored; node 1 holds the
/// skeleton, whose root is node 2 and whose elbow, at a height of 1, is node 3. The elbow's weight grows evenly up the
/// tube. Over the one second of its clip, the elbow turns a quarter turn about Z, the root slides by 0.5 along X, and
/// the first of two morph targets goes from 0 to 1 while the second goes from 0.25 to -0.5.
struct Tube {
    uint rings = 12;
    uint sides = 10;
    dmat4 model_from_skeleton{1};
    bool morphs = true;
    Json material = {{"doubleSided", true}};

    Gltf file() const;
    /// In the skeleton's space, with normals and tangents.
    MeshData at(double seconds) const;
};

}  // namespace oriel::test
