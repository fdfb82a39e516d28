// Reading TIFF and GeoTIFF elevation models.
#pragma once

#include <optional>

#include "asset/image/image.h"

namespace oriel {

/// The first channel of a TIFF file, and the tags that say what its numbers mean.
struct TiffContents {
    ImageData image;             // r32_float, with the numbers as they are stored
    std::optional<float> white;  // the largest possible number, if the file stores unsigned integers
    bool is_float = false;
    bool is_georeferenced = false;
    std::optional<double> no_data;  // the number that marks a missing sample, from GDAL's tag
};

/// Reads a TIFF file. Errors leave the file's name to the caller.
TiffContents read_tiff(const InputFile& file, uint max_side);

}  // namespace oriel
