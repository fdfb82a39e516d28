#pragma once

#include "base/fields.h"

namespace oriel {

struct PostVolume {
    int priority = 0;

    bool operator==(const PostVolume&) const = default;

    static Fields fields() { return {field<&PostVolume::priority>("priority", "A higher one is blended in later")}; }
};

}  // namespace oriel
