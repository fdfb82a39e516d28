// Shaping text into glyphs with signed distance fields. Lengths are in ems, with y down.
#pragma once

#include <memory>

#include "asset/model/material.h"
#include "base/file.h"

namespace oriel {

/// The distances in a glyph's field run this far to each side of its outline.
constexpr float glyph_reach = 0.125f;

/// One glyph's quad. Its texture has a multi-channel distance field in red, green and blue, and a plain one in alpha.
/// Both are 0.5 on the outline, and more inside.
struct Glyph {
    std::shared_ptr<const TextureData> field;  // null if the glyph draws nothing
    vec2 corner{0};                            // the quad's corner, relative to the glyph's origin on the baseline
    vec2 size{0};
};

struct ShapedLine {
    std::vector<Glyph> glyphs;  // their corners are relative to the start of the baseline
    float width = 0;
};

/// A TrueType or OpenType font. Threads may share it.
class Font {
public:
    /// Takes a TrueType or OpenType file. Errors begin with `name`.
    Font(ByteSpan file, std::string_view name);
    ~Font();
    Font(const Font&) = delete;
    Font& operator=(const Font&) = delete;

    static const Font& built_in();

    /// These return the distance from the top of a line to its baseline, and to the top of the next line.
    float ascent() const;
    float line_height() const;

    /// Shapes a line of UTF-8, with kerning and ligatures. Missing characters and invalid bytes show as the font's
    /// replacement glyph.
    ShapedLine shape(std::string_view text) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace oriel
