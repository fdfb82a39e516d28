// Loading and resampling the heights of a terrain.
#pragma once

#include <filesystem>

#include "asset/terrain/heights.h"
#include "base/fields.h"

namespace oriel {

/// Samples along a side of a terrain.
constexpr uint max_heightmap_side = 16385;
constexpr float max_terrain_height = 1e7f;

enum class RawType { uint16, uint8, float32, int16 };
enum class ByteOrder { little, big };

struct RawLayout {
    std::optional<uvec2> size;
    std::optional<RawType> type;
    ByteOrder byte_order = ByteOrder::little;

    bool operator==(const RawLayout&) const = default;

    static Fields fields() {
        using Self = RawLayout;
        return {
            field<&Self::size>("size", "Columns and rows; if absent, a square").range(2, max_heightmap_side),
            field<&Self::type>("type",
                               "The type of a sample. Default: uint8 for .r8, float32 for .r32, big-endian int16 for "
                               ".hgt, and else uint16")
                .one_of({"uint16", "uint8", "float32", "int16"}),
            field<&Self::byte_order>("byte_order", "Windows and most tools write little").one_of({"little", "big"})};
    }
};

struct Heightmap {
    enum class Unit {
        normalized,  // from 0 for black to 1 for white
        metres,
        unknown,  // floats, which may be fractions or metres
    };

    Heights samples;
    Unit unit = Unit::normalized;
    std::uint64_t void_count = 0;  // the number of samples that had no data, and were filled from those around them
};

/// Reads a grey PNG, a TIFF, OpenEXR, JPEG or WebP image, or raw samples. `no_data` is the stored number that marks a
/// void. NaN, the ends of a float's range and the usual marks of elevation models are voids too.
Heightmap load_heightmap(const std::filesystem::path& path, const RawLayout& raw, std::optional<double> no_data,
                         const std::filesystem::path& confine_to, const HeightStorage& storage = {});

/// Returns a grid with `factor` times as many squares each way, on a Catmull-Rom surface through the samples.
Heights upsample(const Heights& grid, int factor, const HeightStorage& storage = {});

}  // namespace oriel
