#pragma once

#include "support/gltf/builder.h"

namespace oriel::test {

/// A kind of file that people really have, and the same scene in plain floats and 8-bit RGBA. Both fit in the cube
/// from -2 to 2 and face +Z, unless they bring a camera or are `framed`.
struct Twins {
    std::string name;
    Gltf input;
    Gltf twin;
    std::string warning;      // part of the one warning that the input gives; empty if it gives none
    bool same_data = true;    // whether they load to the same triangles and texels, rather than only look alike
    bool framed = false;      // whether they look alike only when each is framed automatically
    int texel_tolerance = 0;  // in levels of 255, for lossy forms
};

const std::vector<Twins>& all_twins();

/// The twins of this name.
const Twins& twins(std::string_view name);

}  // namespace oriel::test
