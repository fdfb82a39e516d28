#pragma once

#include <optional>

#include "base/file.h"
#include "base/math.h"

namespace oriel {

/// The first channel of a TIFF image, with its numbers as they are stored.
struct TiffSamples {
    uvec2 size{0};
    std::vector<float> values;
    std::optional<float> white;  // the largest number, if they are unsigned integers
    bool is_float = false;
    bool is_georeferenced = false;
    std::optional<double> no_data;  // GDAL's tag
};

/// Errors leave the file's name to the caller.
TiffSamples read_tiff(const InputFile& file, uint max_side);

}  // namespace oriel
