#include "asset/generate/nature/random.h"

namespace oriel::nature {

vec2 Random::in_disc() {
    const float radius = std::sqrt(uniform());
    return heading(angle()) * radius;
}

vec3 Random::direction() {
    const float y = around(1);
    return on_ground(heading(angle())) * std::sqrt(1 - y * y) + up * y;
}

}  // namespace oriel::nature
