#include "asset/terrain/heightmap.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>

#include "asset/image/codecs.h"
#include "asset/image/decode.h"
#include "asset/image/tiff.h"
#include "base/error.h"
#include "base/parallel.h"

namespace oriel {
namespace {

using Unit = Heightmap::Unit;

/// The numbers of a file, row by row.
struct Stored {
    uvec2 size{0};
    std::function<float(std::size_t)> at;
    Unit unit = Unit::normalized;
    float white = 1;
    std::optional<double> no_data;
};

/// What elevation models write where they have no height.
bool is_usual_void(float value) {
    return value == -9999 || value == -32767 || value == -32768 || value == -99999 || value == -999999;
}

bool is_no_number(float value) {
    return !(std::abs(value) < 1e30f);
}

/// A sea bed may really lie at -9,999 m, so the usual marks count only well below all the other samples.
float lowest_true_height(const Stored& stored) {
    constexpr float least_gap = 100;
    std::vector<float> rows(stored.size.y, std::numeric_limits<float>::infinity());
    parallel_for(rows.size(), [&](std::size_t row) {
        float lowest = rows[row];
        for (std::size_t column = 0; column < stored.size.x; ++column) {
            const float value = stored.at(row * stored.size.x + column);
            if (!is_usual_void(value) && !is_no_number(value)) lowest = std::min(lowest, value);
        }
        rows[row] = lowest;
    });
    return std::ranges::min(rows) - least_gap;
}

/// Fills each NaN from ever coarser means of the samples around it (Gortler and others 1996, "The lumigraph").
Heights fill_voids(const Heights& grid, const HeightStorage& storage) {
    std::atomic<bool> any_left = false;
    const auto mean = [&](ivec2 place) {
        float sum = 0, count = 0;
        for (int corner = 0; corner < 4; ++corner) {
            const float height = grid.at(place * 2 + ivec2(corner % 2, corner / 2));
            sum += std::isnan(height) ? 0 : height;
            count += std::isnan(height) ? 0 : 1;
        }
        if (count == 0) any_left = true;
        return sum / count;
    };
    Heights coarse = make_heights((grid.size() + 1) / 2, mean, storage, &grid);
    if (any_left) coarse = fill_voids(coarse, storage);
    const auto filled = [&](ivec2 place) {
        if (!std::isnan(grid.at(place))) return grid.at(place);
        const ivec2 near = place / 2, far = near + place % 2 * 2 - 1;
        const auto along = [&](int y) { return std::lerp(coarse.at({near.x, y}), coarse.at({far.x, y}), 0.25f); };
        return std::lerp(along(near.y), along(far.y), 0.25f);
    };
    return make_heights(grid.size(), filled, storage, &grid);
}

Heightmap convert(const Stored& stored, std::optional<double> no_data, const HeightStorage& storage) {
    const uvec2 size = stored.size;
    if (std::min(size.x, size.y) < 2 || std::max(size.x, size.y) > max_heightmap_side) {
        fail("is {}x{} samples, but each side must be 2 to {}", size.x, size.y, max_heightmap_side);
    }
    const float mark = float(no_data.value_or(stored.no_data.value_or(std::nan(""))));
    const float lowest = stored.unit == Unit::normalized ? 0 : lowest_true_height(stored);
    std::atomic<std::uint64_t> voids = 0;
    const auto sample = [&](ivec2 place) {
        const float height = stored.at(std::size_t(place.y) * size.x + place.x);
        if (height == mark || is_no_number(height) || height < lowest) {
            voids.fetch_add(1, std::memory_order_relaxed);
            return std::nanf("");
        }
        if (std::abs(height / stored.white) > max_terrain_height) {
            fail(
                "has a height in column {} of row {} that is not within {:g} m of 0; if it marks a void, give it as "
                "\"no_data\"",
                place.x, place.y, max_terrain_height);
        }
        return height / stored.white;
    };
    Heightmap map{make_heights(size, sample, storage), stored.unit};
    map.void_count = voids;
    if (map.void_count == std::uint64_t{size.x} * size.y) fail("has no data in any sample");
    if (map.void_count > 0) map.samples = fill_voids(map.samples, storage);
    return map;
}

Stored read_raw(const InputFile& file, RawLayout layout, const std::string& extension) {
    if (extension == ".hgt" && !layout.type) layout = {layout.size, RawType::int16, ByteOrder::big};
    const RawType usual = extension == ".r8"    ? RawType::uint8
                          : extension == ".r32" ? RawType::float32
                                                : RawType::uint16;
    const RawType type = layout.type.value_or(usual);
    const uint width = type == RawType::uint8 ? 1 : type == RawType::float32 ? 4 : 2;
    const uvec2 size = layout.size.value_or(uvec2(uint(std::lround(std::sqrt(double(file.size()) / width)))));
    if (const std::uint64_t expected = std::uint64_t{size.x} * size.y * width; expected != file.size()) {
        fail("has {} bytes, but {}x{} samples of {} bits take {}; give its \"size\" and \"type\" under \"raw\"",
             file.size(), size.x, size.y, width * 8, expected);
    }
    if (std::max(size.x, size.y) > max_heightmap_side) return {size};
    const auto at = [=, bytes = std::make_shared<const Bytes>(file.read())](std::size_t index) {
        uint bits = 0;
        for (uint byte = 0; byte < width; ++byte) {
            bits =
                bits << 8 | (*bytes)[index * width + (layout.byte_order == ByteOrder::big ? byte : width - 1 - byte)];
        }
        if (type == RawType::int16) return float(std::int16_t(bits));
        return type == RawType::float32 ? std::bit_cast<float>(bits) : float(bits);
    };
    if (type == RawType::float32) return {size, at, Unit::unknown};
    if (type == RawType::int16) return {size, at, Unit::metres};
    return {size, at, Unit::normalized, float((1u << 8 * width) - 1)};
}

Stored stored_of(TiffContents tiff) {
    Stored stored{.size = tiff.image.size, .unit = Unit::metres, .no_data = tiff.no_data};
    if (!tiff.is_georeferenced && tiff.is_float) stored.unit = Unit::unknown;
    if (!tiff.is_georeferenced && tiff.white)
        stored = {tiff.image.size, {}, Unit::normalized, *tiff.white, tiff.no_data};
    stored.at = [image = std::move(tiff.image)](std::size_t index) { return image.pixels<float>()[index]; };
    return stored;
}

Stored read_samples(const InputFile& file, const RawLayout& raw) {
    const std::string extension = lower_extension(file.path());
    const auto is = [&](std::initializer_list<std::string_view> some) {
        return std::ranges::count(some, extension) > 0;
    };
    if (is({".tif", ".tiff"})) return stored_of(read_tiff(file, max_heightmap_side));
    if (is({".jpg", ".jpeg", ".webp"})) {
        check_image_signature(file.head(), "it");
        ImageData image = decode_image(file.read(), "it");
        return {image.size, [pixels = std::move(image.bytes())](std::size_t index) { return float(pixels[index * 4]); },
                Unit::normalized, 255};
    }
    if (extension == ".png") {
        constexpr std::size_t bit_depth_at = 24;
        const Bytes head = file.head(bit_depth_at + 1);
        if (!text_of(head).starts_with("\x89PNG")) fail("is not a PNG image");
        ImageData grey = decode_grey_png(file.read(), max_heightmap_side);
        const float white = head.back() == 16 ? 65535 : 255, widened_by = 65535 / white;
        const uvec2 size = grey.size;
        return {size,
                [=, image = std::move(grey)](std::size_t index) {
                    return float(image.pixels<std::uint16_t>()[index]) / widened_by;
                },
                Unit::normalized, white};
    }
    if (extension == ".exr") {
        if (!text_of(file.head()).starts_with("v/1\x01")) fail("is not an OpenEXR image");
        ImageData floats = decode_exr_values(file.read());
        const uvec2 size = floats.size;
        return {size, [image = std::move(floats)](std::size_t index) { return image.pixels<vec3>()[index].r; },
                Unit::unknown};
    }
    if (is({".raw", ".r8", ".r16", ".r32", ".hgt"}) || raw != RawLayout{}) return read_raw(file, raw, extension);
    fail("is no heightmap that Oriel reads; use .png, .tif, .exr, .hgt, .raw, .r8, .r16 or .r32");
}

}  // namespace

Heightmap load_heightmap(const std::filesystem::path& path, const RawLayout& raw, std::optional<double> no_data,
                         const std::filesystem::path& confine_to, const HeightStorage& storage) {
    const InputFile file(path, confine_to);
    try {
        return convert(read_samples(file, raw), no_data, storage);
    } catch (const Error& error) {
        fail("{}: {}", path.string(), error.what());
    }
}

Heights upsample(const Heights& grid, int factor, const HeightStorage& storage) {
    std::vector<vec4> weights;
    for (int step = 0; step < factor; ++step) {
        const float t = float(step) / float(factor);
        weights.push_back(
            vec4(t * (t * (2 - t) - 1), t * t * (3 * t - 5) + 2, t * (t * (4 - 3 * t) + 1), t * t * (t - 1)) / 2.0f);
    }
    const auto sample = [&](ivec2 place) {
        const ivec2 first = place / factor - 1;
        float sum = 0;
        for (int index = 0; index < 16; ++index) {
            const ivec2 tap(index % 4, index / 4);
            sum += grid.at(first + tap) * weights[place.x % factor][tap.x] * weights[place.y % factor][tap.y];
        }
        return sum;
    };
    return make_heights((grid.size() - 1) * factor + 1, sample, storage, &grid);
}

}  // namespace oriel
