#pragma once

#include <oriel/batch.h>
#include <oriel/pictures.h>
#include <optional>
#include "base/math.h"

namespace oriel {

struct PickedPixel {
    uint id = 0;
    dvec3 position{0};
    std::optional<uint> overlay;  // the entity, if that was hit in place of a surface
};

/// What one view of a frame gives back.
struct ViewPictures : Pictures {
    std::vector<PickedPixel> picks;
    std::vector<ObjectExtent> objects;
    float exposure = 1;  // of a still
};

}  // namespace oriel
