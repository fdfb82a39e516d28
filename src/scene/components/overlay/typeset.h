#pragma once

#include "asset/text/font.h"
#include "proxy/overlays.h"

namespace oriel::scene {

constexpr size_t max_text_bytes = 65536;

struct TextStyle {
    float size = 1;  // of the font, in the draw list's units
    vec4 color{1};
    float outline = 0;  // in ems
    vec4 outline_color{0};
};

/// Some lines of text.
class Paragraph {
public:
    /// Lines end at line breaks of any kind, and at spaces if they would be wider than `wrap` ems. Throws if the text
    /// is too long.
    Paragraph(const Font& font, std::string_view text, std::optional<float> wrap = {});

    /// The paragraph's width and height, in ems.
    vec2 size() const;
    /// Appends the paragraph's glyphs, with its lines aligned within `width`.
    void draw(DrawList& draw_list, vec2 corner, float width, Alignment align, const TextStyle& style) const;

private:
    /// Appends the glyphs in one colour, made bolder by the style's outline.
    void draw_letters(DrawList& draw_list, vec2 corner, float width, Alignment align, const TextStyle& style) const;
    void add_wrapped(std::string_view line, float wrap);

    const Font* font_;
    std::vector<ShapedLine> lines_;
};

/// The share of the spare room that lies before what is aligned.
inline float share_before(Alignment align) {
    return float(int(align)) / 2;
}

}  // namespace oriel::scene
