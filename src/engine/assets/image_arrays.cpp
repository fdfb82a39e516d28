#include "engine/assets/image_arrays.h"

#include "asset/image/generate_image.h"
#include "engine/checks.h"

namespace oriel::inline v1 {
namespace {

constexpr float brightest_texel = 65504;  // the largest half float
constexpr float brightest_sky = 1e30f;    // which leaves room for sums over all pixels

/// Reads an array's pixels as RGBA.
template <class Number>
class PixelReader {
public:
    static constexpr Number opaque = std::is_same_v<Number, float> ? 1 : 255;

    PixelReader(const ImageArray& array, std::string_view name)
        : size(array.size.width, array.size.height),
          values_(std::get<std::span<const Number>>(array.values)),
          channels_(array.channels),
          name_(name) {
        check_size(array.size);
        if (channels_ < 1 || channels_ > 4) fail("{} has {} channels, but must have 1 to 4", name, channels_);
        if (values_.size() != count() * channels_) {
            fail("{} of {}x{} with {} channels needs {} values, but has {}", name, size.x, size.y, channels_,
                 count() * channels_, values_.size());
        }
    }

    std::size_t count() const { return std::size_t{size.x} * size.y; }

    glm::vec<4, Number> operator[](std::size_t index) const {
        const Number* pixel = &values_[index * channels_];
        const Number alpha = channels_ % 2 == 0 ? pixel[channels_ - 1] : opaque;
        if (channels_ < 3) return {pixel[0], pixel[0], pixel[0], alpha};
        return {pixel[0], pixel[1], pixel[2], alpha};
    }

    /// Throws unless the colour lies between 0 and `brightest`, and the alpha between 0 and 1.
    vec4 checked(uvec2 position, float brightest) const {
        const vec4 pixel = (*this)[std::size_t{position.y} * size.x + position.x], highest(vec3(brightest), 1);
        for (int channel = 0; channel < 4; ++channel) {
            if (pixel[channel] >= 0 && pixel[channel] <= highest[channel]) continue;
            fail("{} has the {} {} in row {}, column {}, but it must be from 0 to {:g}", name_,
                 channel < 3 ? "value" : "alpha", pixel[channel], position.y, position.x, highest[channel]);
        }
        return pixel;
    }

    const uvec2 size;

private:
    std::span<const Number> values_;
    uint channels_;
    std::string_view name_;
};

bool holds_floats(const ImageArray& array) {
    return std::holds_alternative<std::span<const float>>(array.values);
}

ImageData image_of_bytes(const PixelReader<std::uint8_t>& pixels, bool srgb) {
    ImageData image = make_blank_image(pixels.size, rgba8_format(srgb));
    const std::span texels = image.pixels<glm::vec<4, std::uint8_t>>();
    parallel_for_small(texels.size(), [&](std::size_t index) { texels[index] = pixels[index]; });
    return image;
}

ImageData image_of_floats(const PixelReader<float>& pixels, PixelFormat format, float brightest) {
    return generate_image(pixels.size, format, [&](uvec2 position) { return pixels.checked(position, brightest); });
}

}  // namespace

ImageData texture_image_of(const ImageArray& array, bool srgb) {
    constexpr std::string_view name = "a texture";
    if (holds_floats(array)) return image_of_floats({array, name}, PixelFormat::rgba16_float, brightest_texel);
    return image_of_bytes({array, name}, srgb);
}

ImageData environment_image_of(const ImageArray& array) {
    constexpr std::string_view name = "an environment";
    if (holds_floats(array)) return image_of_floats({array, name}, PixelFormat::rgb32_float, brightest_sky);
    const ImageData encoded = image_of_bytes({array, name}, true);
    return generate_image(encoded.size, PixelFormat::rgb32_float,
                          [&](uvec2 position) { return read_pixel(encoded, position); });
}

}  // namespace oriel::inline v1
