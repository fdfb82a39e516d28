// Images made from literal values.
#pragma once

#include <memory>
#include <utility>

#include "asset/image/image.h"

namespace oriel::test {

inline ImageData rgba_image(uvec2 size, Bytes bytes = {}) {
    return make_image(size, PixelFormat::rgba8, std::move(bytes));
}

/// An environment map with a radiance of 1 in every direction.
inline std::shared_ptr<const ImageData> make_white_environment() {
    auto image = std::make_shared<ImageData>(make_blank_image({1, 1}, PixelFormat::rgb32_float));
    image->pixels<vec3>()[0] = vec3(1);
    return image;
}

}  // namespace oriel::test
