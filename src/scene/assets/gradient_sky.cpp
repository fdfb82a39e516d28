#include "scene/assets/gradient_sky.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "asset/content_cache.h"

namespace oriel::scene {
namespace {

ImageData paint(const GradientSky& sky) {
    ImageData image = make_blank_image({512, 256}, PixelFormat::rgb32_float);
    for (uint row = 0; row < image.size.y; ++row) {
        const float height = std::cos((float(row) + 0.5f) / float(image.size.y) * std::numbers::pi_v<float>);
        // Haze thins quickly with height, as the path through the air does.
        const vec3 color = height > 0 ? glm::mix(sky.zenith, sky.horizon, std::pow(1 - height, 4.0f))
                                      : glm::mix(sky.horizon, sky.ground, glm::smoothstep(0.0f, 0.25f, -height));
        std::ranges::fill(image.pixels<vec3>().subspan(std::size_t{row} * image.size.x, image.size.x), color);
    }
    return image;
}

}  // namespace

std::shared_ptr<const ImageData> make_sky(const GradientSky& sky) {
    static WeakCache<std::array<float, 9>, ImageData> cache;
    return cache.get(std::bit_cast<std::array<float, 9>>(sky), [&] { return paint(sky); });
}

}  // namespace oriel::scene
