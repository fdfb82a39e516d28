#include "asset/text/font.h"

#include <hb.h>

#include <map>
#include <mutex>

#include "asset/text/glyph_field.h"
#include "base/error.h"

namespace oriel {
namespace {

template <auto destroy>
struct Destroyer {
    void operator()(auto* object) const { destroy(object); }
};

/// Whether every table of a file's first font lies within it. HarfBuzz takes what is cut off as empty.
bool is_whole(ByteSpan file) {
    const auto number = [&](std::uint64_t offset, int bytes) {
        std::uint64_t value = 0;
        for (int index = 0; index < bytes; ++index)
            value = value << 8 | (offset + index < file.size() ? file[offset + index] : 0xff);
        return value;
    };
    const std::uint64_t start = text_of(file).starts_with("ttcf") ? number(12, 4) : 0;
    for (std::uint64_t table = 0; table < number(start + 4, 2); ++table) {
        const std::uint64_t record = start + 12 + 16 * table;
        if (number(record + 8, 4) + number(record + 12, 4) > file.size()) return false;
    }
    return true;
}

}  // namespace

struct Font::State {
    const Glyph& glyph(hb_codepoint_t index) {
        const std::scoped_lock lock(mutex);
        const auto found = glyphs.find(index);
        return found != glyphs.end() ? found->second : glyphs[index] = draw_glyph(font.get(), index, em);
    }

    std::unique_ptr<hb_font_t, Destroyer<hb_font_destroy>> font;
    float em = 1;  // in the font's units
    hb_font_extents_t extents{};
    std::mutex mutex;
    std::map<hb_codepoint_t, Glyph> glyphs;
};

Font::Font(ByteSpan file, std::string_view name) : state_(std::make_unique<State>()) {
    const std::unique_ptr<hb_blob_t, Destroyer<hb_blob_destroy>> blob(hb_blob_create(
        reinterpret_cast<const char*>(file.data()), unsigned(file.size()), HB_MEMORY_MODE_DUPLICATE, nullptr, nullptr));
    const std::unique_ptr<hb_face_t, Destroyer<hb_face_destroy>> face(hb_face_create(blob.get(), 0));
    state_->font.reset(hb_font_create(face.get()));
    state_->em = float(hb_face_get_upem(face.get()));
    if (!is_whole(file) || hb_face_get_glyph_count(face.get()) == 0 ||
        !hb_font_get_h_extents(state_->font.get(), &state_->extents)) {
        fail("{} is not a whole TrueType or OpenType font", name);
    }
    hb_font_make_immutable(state_->font.get());
}

Font::~Font() = default;

const Font& Font::built_in() {
    static const std::uint8_t file[] = {
#include "built_in_font.inc"
    };
    static const Font font(file, "the built-in font");
    return font;
}

float Font::ascent() const {
    return (float(state_->extents.ascender) + float(state_->extents.line_gap) / 2) / state_->em;
}

float Font::line_height() const {
    return float(state_->extents.ascender - state_->extents.descender + state_->extents.line_gap) / state_->em;
}

ShapedLine Font::shape(std::string_view text) const {
    const std::unique_ptr<hb_buffer_t, Destroyer<hb_buffer_destroy>> buffer(hb_buffer_create());
    hb_buffer_add_utf8(buffer.get(), text.data(), int(text.size()), 0, int(text.size()));
    hb_buffer_set_language(buffer.get(), hb_language_from_string("und", -1));  // not that of the locale
    hb_buffer_guess_segment_properties(buffer.get());
    hb_shape(state_->font.get(), buffer.get(), nullptr, 0);

    unsigned count = 0;
    const hb_glyph_info_t* found = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    ShapedLine line;
    for (unsigned index = 0; index < count; ++index) {
        Glyph glyph = state_->glyph(found[index].codepoint);
        glyph.corner += vec2(line.width, 0) + vec2(places[index].x_offset, -places[index].y_offset) / state_->em;
        if (glyph.field) line.glyphs.push_back(std::move(glyph));
        line.width += float(places[index].x_advance) / state_->em;
    }
    return line;
}

}  // namespace oriel
