#include "render/light/panorama.h"

#include <cmath>
#include <numbers>

#include "base/parallel.h"

namespace oriel {
namespace {

using std::numbers::pi;

struct Tap {
    uint index;
    float weight;
};

/// For each of `count` cells along an axis, the cells of the source that it overlaps. `measure` is cumulative.
template <class Measure>
std::vector<std::vector<Tap>> overlaps(uint source_count, uint count, const Measure& measure) {
    std::vector<std::vector<Tap>> taps(count);
    for (uint cell = 0; cell < count; ++cell) {
        const double begin = measure(double(cell) / count);
        const double end = measure(double(cell + 1) / count);
        for (uint index = cell * source_count / count; index < divide_up((cell + 1) * source_count, count); ++index) {
            const double shared = std::min(end, measure(double(index + 1) / source_count)) -
                                  std::max(begin, measure(double(index) / source_count));
            taps[cell].push_back({index, float(shared / (end - begin))});
        }
    }
    return taps;
}

}  // namespace

vec3 panorama_direction(vec2 place) {
    const float longitude = (place.x - 0.5f) * float(2 * pi);
    const float from_top = place.y * float(pi);
    return {std::sin(from_top) * std::cos(longitude), std::cos(from_top), std::sin(from_top) * std::sin(longitude)};
}

double texel_solid_angle(uvec2 size, uint row) {
    return (std::cos(pi * row / size.y) - std::cos(pi * (row + 1) / size.y)) * 2 * pi / size.x;
}

ImageData resample_panorama(const ImageData& source, uvec2 size) {
    const auto columns = overlaps(source.size.x, size.x, [](double u) { return u; });
    const auto rows = overlaps(source.size.y, size.y, [](double v) { return -std::cos(pi * v); });
    ImageData result = make_blank_image(size, PixelFormat::rgb32_float);
    const std::span<vec3> pixels = result.pixels<vec3>();
    parallel_for(size.y, [&](std::size_t y) {
        for (const Tap& row : rows[y]) {
            const vec3* line = &source.pixels<vec3>()[std::size_t{row.index} * source.size.x];
            for (uint x = 0; x < size.x; ++x) {
                for (const Tap& column : columns[x]) {
                    pixels[y * size.x + x] += line[column.index] * (row.weight * column.weight);
                }
            }
        }
    });
    return result;
}

}  // namespace oriel
