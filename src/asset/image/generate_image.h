#pragma once

#include "asset/image/image.h"
#include "base/parallel.h"

namespace oriel {

/// Makes an image whose pixel at each position is `value(position)`, in linear RGBA.
template <class Value>
ImageData generate_image(uvec2 size, PixelFormat format, const Value& value) {
    ImageData image = make_blank_image(size, format);
    parallel_for_small(std::size_t{size.x} * size.y, [&](std::size_t i) {
        const uvec2 position(i % size.x, i / size.x);
        write_pixel(image, position, value(position));
    });
    return image;
}

}  // namespace oriel
