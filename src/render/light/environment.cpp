#include "render/light/environment.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "base/error.h"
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

using HalfImage = PrefilteredMaps::HalfImage;

void add_level(const ImageData& source, float scale, HalfImage& target) {
    auto& texels = target.levels.emplace_back(source.pixels<vec3>().size());
    parallel_for_small(texels.size(), [&](std::size_t i) {
        for (int channel = 0; channel < 3; ++channel) {
            texels[i][channel] = meshopt_quantizeHalf(source.pixels<vec3>()[i][channel] / scale);
        }
    });
}

HalfImage to_halves(const ImageData& source, bool with_mips, float scale) {
    HalfImage target{glm::min(source.size, max_panorama_size)};
    const uint levels = with_mips ? uint(std::bit_width(std::max(target.size.x, target.size.y))) : 1;
    ImageData shrunk;
    const ImageData* image = &source;
    for (uint level = 0; level < levels; ++level) {
        if (const uvec2 size = glm::max(target.size >> level, 1u); size != image->size) {
            shrunk = resample_panorama(*image, size);
            image = &shrunk;
        }
        add_level(*image, scale, target);
    }
    return target;
}

std::shared_ptr<PrefilteredMaps> pack_maps(const ImageData& source, const ImageData& bands) {
    const float scale = scale_of(source);
    return std::make_shared<PrefilteredMaps>(PrefilteredMaps{
        .scale = scale, .panorama = to_halves(source, true, scale), .prefiltered = to_halves(bands, false, scale)});
}

std::shared_ptr<const PrefilteredMaps> prefilter_studio() {
    const ImageData studio = make_studio();
    std::shared_ptr<PrefilteredMaps> maps = pack_maps(studio, prefilter_environment(studio));
    maps->background = to_halves(make_studio_backdrop(), false, maps->scale);
    return maps;
}

void check_pixels(const ImageData& image) {
    const bool has_floats = image.format == PixelFormat::rgb32_float && !image.levels.empty();
    const std::size_t count = has_floats ? image.pixels<vec3>().size() : 0;
    if (count == 0 || count != std::size_t{image.size.x} * image.size.y) {
        fail("an environment of {}x{} cannot have {} pixels of float RGB", image.size.x, image.size.y, count);
    }
}

EnvironmentMaps upload_at_once(const std::shared_ptr<const PrefilteredMaps>& source, gpu::Device& device,
                               gpu::Uploader& uploader) {
    EnvironmentMaps maps = upload_maps(source, device, uploader);
    maps.finish_uploads(uploader);
    return maps;
}

}  // namespace

std::shared_ptr<const PrefilteredMaps> prefilter_maps(const ImageData& source) {
    check_pixels(source);
    constexpr uvec2 largest_searched(2048, 1024);
    ImageData sky = resample_panorama(source, glm::min(source.size, largest_searched));
    const std::optional<EnvironmentSun> sun = take_sun(sky);
    std::shared_ptr<PrefilteredMaps> maps = pack_maps(source, prefilter_environment(sun ? sky : source));
    maps->sun = sun;
    return maps;
}

EnvironmentMaps upload_maps(const std::shared_ptr<const PrefilteredMaps>& source, gpu::Device& device,
                            gpu::Uploader& uploader) {
    const auto upload = [&](const HalfImage& halves) {
        const auto levels = uint(halves.levels.size());
        auto image = std::make_shared<gpu::ImageResource>(
            device,
            gpu::ImageDescription{
                .format = VK_FORMAT_R16G16B16A16_SFLOAT, .size = halves.size, .levels = levels, .storage = false});
        for (uint level = 0; level < levels; ++level)
            uploader.upload_gradually(image, level, std::as_bytes(std::span(halves.levels[level])), source);
        return image;
    };
    const gpu::SharedImage panorama = upload(source->panorama);
    return {.scale = source->scale,
            .panorama = panorama,
            .background = source->background.levels.empty() ? panorama : upload(source->background),
            .prefiltered = upload(source->prefiltered),
            .sun = source->sun};
}

EnvironmentMaps upload_environment(const ImageData& source, gpu::Device& device, gpu::Uploader& uploader) {
    return upload_at_once(prefilter_maps(source), device, uploader);
}

EnvironmentMaps upload_studio(gpu::Device& device, gpu::Uploader& uploader) {
    static const std::shared_ptr<const PrefilteredMaps> studio = prefilter_studio();
    return upload_at_once(studio, device, uploader);
}

}  // namespace oriel
