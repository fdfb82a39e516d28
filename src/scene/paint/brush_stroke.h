#pragma once

#include <string>

#include "base/math.h"

namespace oriel::scene {

/// One stamp of a spherical brush. The public PaintStroke has the meanings.
struct BrushStroke {
    dvec3 position{0};
    double radius = 0.1;
    double hardness = 0.5;
    double strength = 1;
    vec4 color{1};
    std::string channels = "rgb";
    std::string texture = "base_color";
    std::string material;
    uint resolution = 1024;
};

}  // namespace oriel::scene
