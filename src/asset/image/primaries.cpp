#include "asset/image/primaries.h"

#include <cmath>

namespace oriel {
namespace {

constexpr Primaries rec709 = {{{0.64, 0.33}, {0.30, 0.60}, {0.15, 0.06}, {0.3127, 0.3290}}};

dvec3 xyz_of(dvec2 xy) {
    return {xy, 1 - xy.x - xy.y};
}

dvec3 white_of(const Primaries& primaries) {
    return xyz_of(primaries[3]) / primaries[3].y;
}

dmat3 scaling(const dvec3& factors) {
    return {factors.x, 0, 0, 0, factors.y, 0, 0, 0, factors.z};
}

dmat3 xyz_from_rgb(const Primaries& primaries) {
    const dmat3 directions(xyz_of(primaries[0]), xyz_of(primaries[1]), xyz_of(primaries[2]));
    return directions * scaling(glm::inverse(directions) * white_of(primaries));
}

}  // namespace

void convert_to_rec709(ImageData& image, const Primaries& primaries) {
    constexpr double rounding = 1e-3;  // of primaries that were printed with three decimals
    double difference = 0;
    for (std::size_t i = 0; i < primaries.size(); ++i) difference += glm::distance(primaries[i], rec709[i]);
    if (difference < rounding) return;

    const dmat3 cones_from_xyz(0.8951, -0.7502, 0.0389, 0.2664, 1.7135, -0.0685, -0.1614, 0.0367, 1.0296);
    const dvec3 gains = (cones_from_xyz * white_of(rec709)) / (cones_from_xyz * white_of(primaries));
    const dmat3 matrix =
        glm::inverse(cones_from_xyz * xyz_from_rgb(rec709)) * scaling(gains) * cones_from_xyz * xyz_from_rgb(primaries);
    if (!std::isnormal(glm::determinant(matrix))) return;
    for (vec3& pixel : image.pixels<vec3>()) {
        pixel = glm::clamp(matrix * dvec3(pixel), 0.0, double(std::numeric_limits<float>::max()));
    }
}

}  // namespace oriel
