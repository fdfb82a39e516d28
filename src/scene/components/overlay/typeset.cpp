#include "scene/components/overlay/typeset.h"

#include <algorithm>

#include "base/error.h"

namespace oriel::scene {

Paragraph::Paragraph(const Font& font, std::string_view text, std::optional<float> wrap) : font_(&font) {
    if (text.size() > max_text_bytes) fail("a text has {} bytes, over the limit of {}", text.size(), max_text_bytes);
    std::string plain(text);
    std::ranges::replace(plain, '\t', ' ');
    for (size_t start = 0; start <= plain.size();) {
        const size_t end = std::min(plain.find_first_of("\r\n", start), plain.size());
        const std::string_view line = std::string_view(plain).substr(start, end - start);
        if (wrap) {
            add_wrapped(line, *wrap);
        } else {
            lines_.push_back(font.shape(line));
        }
        start = end + (plain.compare(end, 2, "\r\n") == 0 ? 2 : 1);
    }
}

void Paragraph::add_wrapped(std::string_view line, float wrap) {
    const float space = font_->shape(" ").width;
    size_t first = 0;
    float width = 0;
    for (size_t start = 0; start < line.size();) {
        const size_t end = std::min(line.find(' ', start), line.size());
        const float word = font_->shape(line.substr(start, end - start)).width;
        if (start > first && word > 0 && width + word > wrap) {
            lines_.push_back(font_->shape(line.substr(first, start - 1 - first)));
            first = start;
            width = 0;
        }
        width += word + space;
        start = end + 1;
    }
    lines_.push_back(font_->shape(line.substr(first)));
}

vec2 Paragraph::size() const {
    return {std::ranges::max_element(lines_, {}, &ShapedLine::width)->width,
            float(lines_.size()) * font_->line_height()};
}

void Paragraph::draw(DrawList& draw_list, vec2 corner, float width, Alignment align, const TextStyle& style) const {
    // All borders lie under all letters, or they would cut those that join.
    if (style.outline > 0)
        draw_letters(draw_list, corner, width, align, {style.size, style.outline_color, style.outline});
    draw_letters(draw_list, corner, width, align, {style.size, style.color});
}

void Paragraph::draw_letters(DrawList& draw_list, vec2 corner, float width, Alignment align,
                             const TextStyle& style) const {
    const float em = style.size;
    vec2 start(0, corner.y + font_->ascent() * em);
    for (const ShapedLine& line : lines_) {
        start.x = corner.x + (width - line.width * em) * share_before(align);
        for (const Glyph& glyph : line.glyphs) {
            draw_list.primitives.push_back({.kind = PrimitiveKind::glyph,
                                            .corner = start + glyph.corner * em,
                                            .size = glyph.size * em,
                                            .color = style.color,
                                            .image = draw_list.add_image(glyph.field),
                                            .radius = glyph_reach * em,
                                            .border = style.outline / glyph_reach});
        }
        start.y += font_->line_height() * em;
    }
}

}  // namespace oriel::scene
