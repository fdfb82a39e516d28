#include "asset/terrain/heightmap.h"

#include <bit>
#include <cmath>

#include "asset/image/codecs.h"
#include "asset/parallel.h"
#include "base/error.h"

namespace oriel {
namespace {

using Heights = Grid<float>;

template <class Sample>
Heights grid_of(uvec2 size, const Sample& sample) {
    if (std::min(size.x, size.y) < 2 || std::max(size.x, size.y) > max_heightmap_side) {
        fail("is {}x{} samples, but each side must be 2 to {}", size.x, size.y, max_heightmap_side);
    }
    return make_grid(size, [&](ivec2 place) {
        const float height = sample(std::size_t(place.y) * size.x + place.x);
        if (!(std::abs(height) <= max_terrain_height)) {
            fail("has the height {:g} in column {} of row {}, which is not within {:g} m of 0", height, place.x,
                 place.y, max_terrain_height);
        }
        return height;
    });
}

Heights decode_raw(ByteSpan bytes, const RawLayout& layout, const std::string& extension) {
    const RawType usual = extension == ".r8"    ? RawType::uint8
                          : extension == ".r32" ? RawType::float32
                                                : RawType::uint16;
    const RawType type = layout.type.value_or(usual);
    const uint width = type == RawType::uint8 ? 1 : type == RawType::uint16 ? 2 : 4;
    const uvec2 size = layout.size.value_or(uvec2(uint(std::lround(std::sqrt(double(bytes.size()) / width)))));
    if (const std::uint64_t expected = std::uint64_t{size.x} * size.y * width; expected != bytes.size()) {
        fail("has {} bytes, but {}x{} samples of {} bits take {}; give its \"size\" and \"type\" under \"raw\"",
             bytes.size(), size.x, size.y, width * 8, expected);
    }
    return grid_of(size, [&](std::size_t index) {
        uint bits = 0;
        for (uint byte = 0; byte < width; ++byte) {
            bits = bits << 8 | bytes[index * width + (layout.byte_order == ByteOrder::big ? byte : width - 1 - byte)];
        }
        return type == RawType::float32 ? std::bit_cast<float>(bits) : float(bits) / float((1u << 8 * width) - 1);
    });
}

}  // namespace

Grid<float> make_grid(ivec2 size, const std::function<float(ivec2)>& sample) {
    Heights grid(size);
    const ivec2 tiles = grid.tile_count();
    parallel_for(std::size_t(tiles.x) * tiles.y, [&](std::size_t index) {
        const ivec2 corner = ivec2(index % tiles.x, index / tiles.x) * Heights::tile_side;
        grid.change({corner, corner + Heights::tile_side - 1}, [&](ivec2 place, float) { return sample(place); });
    });
    return grid;
}

vec2 range_of(const Grid<float>& grid) {
    std::vector<vec2> rows(grid.size().y);
    parallel_for(rows.size(), [&](std::size_t row) {
        vec2 range(grid.at({0, row}));
        for (int column = 1; column < grid.size().x; ++column) {
            const float height = grid.at({column, row});
            range = {std::min(range.x, height), std::max(range.y, height)};
        }
        rows[row] = range;
    });
    vec2 range = rows.front();
    for (const vec2& row : rows) range = {std::min(range.x, row.x), std::max(range.y, row.y)};
    return range;
}

Grid<float> load_heightmap(const std::filesystem::path& path, const RawLayout& raw,
                           const std::filesystem::path& confine_to) {
    const Bytes bytes = read_file(path, confine_to);
    const std::string extension = lower_extension(path);
    std::optional<RgbaImage> image;
    if (extension == ".jpg" || extension == ".jpeg" || extension == ".webp") image = decode_image(bytes, path.string());
    try {
        if (image)
            return grid_of(image->size, [&](std::size_t index) { return float(image->pixels[index * 4]) / 255; });
        if (extension == ".png") {
            const GreyImage grey = decode_grey_png(bytes, max_heightmap_side);
            return grid_of(grey.size, [&](std::size_t index) { return float(grey.pixels[index]) / 65535; });
        }
        if (extension == ".exr") {
            const HdrImage floats = decode_exr_values(bytes);
            return grid_of(floats.size, [&](std::size_t index) { return floats.pixels[index].r; });
        }
        if (extension == ".raw" || extension == ".r8" || extension == ".r16" || extension == ".r32" ||
            raw != RawLayout{}) {
            return decode_raw(bytes, raw, extension);
        }
        fail("is no heightmap that Oriel reads; use .png, .exr, .raw, .r8, .r16 or .r32");
    } catch (const Error& error) {
        fail("{}: {}", path.string(), error.what());
    }
}

Grid<float> upsample(const Grid<float>& grid, int factor) {
    std::vector<vec4> weights;
    for (int step = 0; step < factor; ++step) {
        const float t = float(step) / float(factor);
        weights.push_back(
            vec4(t * (t * (2 - t) - 1), t * t * (3 * t - 5) + 2, t * (t * (4 - 3 * t) + 1), t * t * (t - 1)) / 2.0f);
    }
    return make_grid((grid.size() - 1) * factor + 1, [&](ivec2 place) {
        const ivec2 first = place / factor - 1;
        float sum = 0;
        for (int index = 0; index < 16; ++index) {
            const ivec2 tap(index % 4, index / 4);
            sum += grid.at(first + tap) * weights[place.x % factor][tap.x] * weights[place.y % factor][tap.y];
        }
        return sum;
    });
}

}  // namespace oriel
