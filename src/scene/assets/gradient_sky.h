#pragma once

#include <memory>

#include "asset/image/image.h"
#include "base/fields.h"

namespace oriel::scene {

/// An environment that changes only with the height above the horizon.
struct GradientSky {
    vec3 zenith{0.1f, 0.22f, 0.55f};
    vec3 horizon{0.6f, 0.7f, 0.85f};
    vec3 ground{0.08f, 0.08f, 0.06f};

    bool operator==(const GradientSky&) const = default;

    static Fields fields() {
        using Self = GradientSky;
        return {
            field<&Self::zenith>("zenith", "The sky's colour straight up").range(0, 1e9).in("linear RGB, nits"),
            field<&Self::horizon>("horizon", "The sky's colour at the horizon").range(0, 1e9).in("linear RGB, nits"),
            field<&Self::ground>("ground", "The colour below the horizon").range(0, 1e9).in("linear RGB, nits")};
    }
};

/// Returns the environment image of a sky. Equal skies share their image.
std::shared_ptr<const ImageData> make_sky(const GradientSky& sky);

}  // namespace oriel::scene
