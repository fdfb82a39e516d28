// Text as glyphs. Lengths are in ems, with y down.
#pragma once

#include <memory>

#include "asset/model/material.h"
#include "base/file.h"

namespace oriel {

/// The distances in a glyph's field run this far to each side of its outline.
constexpr float glyph_reach = 0.125f;

/// Red, green and blue hold a multi-channel distance field, and alpha a plain one: 0.5 on the outline, more inside.
struct Glyph {
    std::shared_ptr<const TextureData> field;  // null if it draws nothing
    vec2 corner{0};                            // from its place on the baseline
    vec2 size{0};
};

struct ShapedLine {
    std::vector<Glyph> glyphs;  // whose corners count from the start of the baseline
    float width = 0;
};

/// Threads may share it.
class Font {
public:
    /// Takes a TrueType or OpenType file. Errors begin with `name`.
    Font(ByteSpan file, std::string_view name);
    ~Font();
    Font(const Font&) = delete;
    Font& operator=(const Font&) = delete;

    static const Font& built_in();

    /// From the top of a line to its baseline, and to the next line.
    float ascent() const;
    float line_height() const;

    /// Kerns and joins a line of UTF-8. What the font lacks, and what is not UTF-8, shows as its sign for that.
    ShapedLine shape(std::string_view text) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace oriel
