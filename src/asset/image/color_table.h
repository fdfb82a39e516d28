// Colour lookup tables, from .cube files.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "base/math.h"

namespace oriel {

/// A curve for each channel, a cube, or the curves and then the cube.
struct ColorTable {
    struct Part {
        uint side = 0;  // 0 if the part is absent
        vec3 low{0};    // the inputs of its first and last entries
        vec3 high{1};
        std::vector<vec3> entries;  // of a cube, red changes fastest and blue slowest
    };

    Part curves;
    Part cube;
};

/// Errors begin with `source`, the name of the file, and the line.
ColorTable parse_color_table(std::string_view text, std::string_view source);

/// Unless `confine_to` is empty, a file outside that folder is refused.
ColorTable load_color_table(const std::filesystem::path& file, const std::filesystem::path& confine_to = {});

}  // namespace oriel
