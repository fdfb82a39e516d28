// Colour lookup tables, from .cube files.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "base/math.h"

namespace oriel {

/// A colour lookup table: a 1D curve for each channel, a 3D cube, or the curves followed by the cube.
struct ColorTable {
    struct Lut {
        uint side = 0;  // entries along each axis; 0 if this table is absent
        vec3 low{0};    // the input values of the first and the last entry
        vec3 high{1};
        std::vector<vec3> entries;  // in a cube, red changes fastest and blue slowest
    };

    Lut curves;
    Lut cube;
};

/// Parses the text of a .cube file. Errors begin with `source`, the name of the file, and the line number.
ColorTable parse_color_table(std::string_view text, std::string_view source);

/// Reads a .cube file. Unless `confine_to` is empty, a file outside that folder is refused.
ColorTable load_color_table(const std::filesystem::path& file, const std::filesystem::path& confine_to = {});

}  // namespace oriel
