#include "render/lighting/environment.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "asset/parallel.h"
#include "render/lighting/panorama.h"
#include "render/lighting/prefilter.h"

namespace oriel {
namespace {

/// A larger image is shrunk to this, which takes 341 MiB with its mips.
constexpr uvec2 max_panorama_size(8192, 4096);

/// The power of two that brings the brightest value just under the top of a half float's range.
float scale_of(const HdrImage& image) {
    constexpr int top_exponent = 15;
    vec3 brightest(1e-20f);
    for (const vec3& pixel : image.pixels) brightest = glm::max(brightest, pixel);
    return std::ldexp(1.0f, std::ilogb(std::max({brightest.r, brightest.g, brightest.b})) + 1 - top_exponent);
}

void upload_halves(const HdrImage& source, float scale, const gpu::SharedImage& target, uint level,
                   gpu::Uploader& uploader) {
    std::vector<std::array<std::uint16_t, 4>> texels(source.pixels.size());
    parallel_for_small(texels.size(), [&](std::size_t i) {
        for (int channel = 0; channel < 3; ++channel) {
            texels[i][channel] = meshopt_quantizeHalf(source.pixels[i][channel] / scale);
        }
    });
    uploader.upload(target, level, std::as_bytes(std::span(texels)));
}

gpu::SharedImage make_image(gpu::Device& device, uvec2 size, uint levels) {
    return std::make_shared<gpu::ImageResource>(
        device, gpu::ImageDescription{
                    .format = VK_FORMAT_R16G16B16A16_SFLOAT, .size = size, .levels = levels, .storage = false});
}

}  // namespace

EnvironmentMaps::EnvironmentMaps(const HdrImage& source, gpu::Device& device, gpu::Uploader& uploader)
    : scale(scale_of(source)) {
    const uvec2 size = glm::min(source.size, max_panorama_size);
    panorama = make_image(device, size, std::bit_width(std::max(size.x, size.y)));
    HdrImage shrunk;
    const HdrImage* image = &source;
    for (uint level = 0; level < panorama->description().levels; ++level) {
        if (const uvec2 level_size = panorama->description().level_size(level); level_size != image->size) {
            shrunk = resample_panorama(*image, level_size);
            image = &shrunk;
        }
        upload_halves(*image, scale, panorama, level, uploader);
    }

    const HdrImage bands = prefilter_environment(source);
    prefiltered = make_image(device, bands.size, 1);
    upload_halves(bands, scale, prefiltered, 0, uploader);
}

}  // namespace oriel
