#include "render/light/environment.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "base/parallel.h"
#include "render/light/panorama.h"
#include "render/light/prefilter.h"
#include "render/light/studio.h"

namespace oriel {
namespace {

/// A larger image is shrunk to this, which takes 341 MiB with its mips.
constexpr uvec2 max_panorama_size(8192, 4096);

/// The power of two that brings the brightest value just under the top of a half float's range.
float scale_of(const ImageData& image) {
    constexpr int top_exponent = 15;
    vec3 brightest(1e-20f);
    for (const vec3& pixel : image.pixels<vec3>()) brightest = glm::max(brightest, pixel);
    return std::ldexp(1.0f, std::ilogb(std::max({brightest.r, brightest.g, brightest.b})) + 1 - top_exponent);
}

void upload_halves(const ImageData& source, float scale, const gpu::SharedImage& target, uint level,
                   gpu::Uploader& uploader) {
    std::vector<std::array<std::uint16_t, 4>> texels(source.pixels<vec3>().size());
    parallel_for_small(texels.size(), [&](std::size_t i) {
        for (int channel = 0; channel < 3; ++channel) {
            texels[i][channel] = meshopt_quantizeHalf(source.pixels<vec3>()[i][channel] / scale);
        }
    });
    uploader.upload(target, level, std::as_bytes(std::span(texels)));
}

gpu::SharedImage upload_image(const ImageData& source, bool with_mips, float scale, gpu::Device& device,
                              gpu::Uploader& uploader) {
    const uvec2 size = glm::min(source.size, max_panorama_size);
    const gpu::ImageDescription description{.format = VK_FORMAT_R16G16B16A16_SFLOAT,
                                            .size = size,
                                            .levels = with_mips ? uint(std::bit_width(std::max(size.x, size.y))) : 1,
                                            .storage = false};
    auto target = std::make_shared<gpu::ImageResource>(device, description);
    ImageData shrunk;
    const ImageData* image = &source;
    for (uint level = 0; level < description.levels; ++level) {
        if (description.level_size(level) != image->size) {
            shrunk = resample_panorama(*image, description.level_size(level));
            image = &shrunk;
        }
        upload_halves(*image, scale, target, level, uploader);
    }
    return target;
}

EnvironmentMaps upload_maps(const ImageData& source, const ImageData& bands, gpu::Device& device,
                            gpu::Uploader& uploader) {
    const float scale = scale_of(source);
    const gpu::SharedImage panorama = upload_image(source, true, scale, device, uploader);
    return {scale, panorama, panorama, upload_image(bands, false, scale, device, uploader)};
}

}  // namespace

EnvironmentMaps upload_environment(const ImageData& source, gpu::Device& device, gpu::Uploader& uploader) {
    constexpr uvec2 largest_searched(2048, 1024);
    ImageData sky = resample_panorama(source, glm::min(source.size, largest_searched));
    const std::optional<EnvironmentSun> sun = take_sun(sky);
    EnvironmentMaps maps = upload_maps(source, prefilter_environment(sun ? sky : source), device, uploader);
    maps.sun = sun;
    return maps;
}

EnvironmentMaps upload_studio(gpu::Device& device, gpu::Uploader& uploader) {
    static const ImageData studio = make_studio();
    static const ImageData bands = prefilter_environment(studio);
    EnvironmentMaps maps = upload_maps(studio, bands, device, uploader);
    maps.background = upload_image(make_studio_backdrop(), false, maps.scale, device, uploader);
    return maps;
}

}  // namespace oriel
