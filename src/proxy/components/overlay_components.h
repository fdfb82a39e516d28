// Billboards, text and UI documents, as a scene file holds them.
#pragma once

#include "base/fields.h"

namespace oriel {

enum class Facing { camera, upright, entity };
enum class Alignment { start, center, end };

/// How something flat stands in the world.
struct Stand {
    Facing facing = Facing::camera;
    vec2 anchor{0.5f};
    bool depth_test = true;

    static Fields fields() {
        using Self = Stand;
        return {field<&Self::facing>(
                    "facing", "Whether it turns to the camera, only around the world's Y, or faces the entity's +Z")
                    .one_of({"camera", "upright", "entity"}),
                field<&Self::anchor>(
                    "anchor", "Its point that lies on the entity: 0, 0 is its top left, and 1, 1 its bottom right")
                    .range(-1e3, 1e3),
                field<&Self::depth_test>("depth_test", "Whether opaque surfaces hide it")};
    }
};

/// What billboards and text share.
struct Sign : Stand {
    float size = 0.25f;
    bool in_pixels = false;
    vec4 color{1};
    float intensity = 1;

    static Fields fields_after(Fields own) {
        using Self = Sign;
        own.insert(
            own.end(),
            {field<&Self::size>("size", "A billboard's height, or a font's size; the entity's scale multiplies it")
                 .positive(1e9)
                 .in("metres"),
             field<&Self::in_pixels>("in_pixels", "Takes that size as pixels, at any distance and scale"),
             field<&Self::color>("color", "Linear colour, and alpha").range(0, 1),
             field<&Self::intensity>("intensity", "Multiplies the colour; 1 is white at any exposure").range(0, 1e4)});
        const Fields stand = Stand::fields();
        own.insert(own.end(), stand.begin(), stand.end());
        return own;
    }
};

struct BillboardComponent : Sign {
    std::string texture;

    static Fields fields() {
        return fields_after(
            {field<&BillboardComponent::texture>("texture", "An sRGB image with alpha; without one, a square").file()});
    }
};

struct TextComponent : Sign {
    std::string text;
    std::string font;
    Alignment align = Alignment::center;
    std::optional<float> wrap;
    float outline = 0;
    vec4 outline_color{0, 0, 0, 1};

    static Fields fields() {
        using Self = TextComponent;
        return fields_after(
            {field<&Self::text>("text", "Up to 65,536 bytes of UTF-8, in any number of lines"),
             field<&Self::font>("font", "A TrueType or OpenType file, in place of the built-in font").file(),
             field<&Self::align>("align", "Of its lines to each other").one_of({"start", "center", "end"}),
             field<&Self::wrap>("wrap", "If given, longer lines are broken at spaces").positive(1e6).in("font sizes"),
             field<&Self::outline>("outline", "The width of a border around its letters")
                 .range(0, 0.1)
                 .in("font sizes"),
             field<&Self::outline_color>("outline_color", "Linear colour, and alpha").range(0, 1)});
    }
};

enum class UiType { box, text, image, bar, button };
enum class UiDirection { column, row };
enum class UiMode { hud, widget };

/// The longest side of a document, and of a widget's texture.
constexpr float max_ui_pixels = 4096;

struct UiElement {
    UiType type = UiType::box;
    std::string id;
    bool visible = true;
    std::string text;
    std::string image;
    float value = 0;
    vec2 size{0};
    float grow = 0;
    UiDirection direction = UiDirection::column;
    std::optional<vec2> padding;
    float gap = 0;
    std::optional<Alignment> align;
    std::optional<Alignment> justify;
    std::optional<vec4> color;
    std::optional<vec4> background;
    float radius = 0;
    std::optional<float> font_size;
    std::vector<UiElement> children;

    static Fields fields() {
        using Self = UiElement;
        const std::vector<std::string_view> alignments{"start", "center", "end"};
        return {
            field<&Self::type>("type", "Only boxes and buttons have children")
                .one_of({"box", "text", "image", "bar", "button"}),
            field<&Self::id>("id", "Names it in events and in code; unique in its document"),
            field<&Self::visible>("visible", "False takes it and its children out of the layout"),
            field<&Self::text>("text", "Of a text or a button. A text with a width is broken at spaces to fit it"),
            field<&Self::image>("image", "Of an image: an sRGB file with alpha").file(),
            field<&Self::value>("value", "Of a bar: the share that is filled").range(0, 1),
            field<&Self::size>("size", "Width and height, with the padding; 0 fits the content")
                .range(0, max_ui_pixels)
                .in("pixels"),
            field<&Self::grow>("grow", "Its share of the room that is left in its row or column").range(0, 1e3),
            field<&Self::direction>("direction", "In which its children follow each other").one_of({"column", "row"}),
            field<&Self::padding>("padding", "To the sides, and above and below; by default only a button has any")
                .range(0, max_ui_pixels)
                .in("pixels"),
            field<&Self::gap>("gap", "Between its children").range(0, max_ui_pixels).in("pixels"),
            field<&Self::align>(
                "align",
                "Of its children across that direction, or of its text; by default, boxes, bars and buttons stretch")
                .one_of(alignments),
            field<&Self::justify>("justify",
                                  "Of its children along that direction; by default the start, but a button's centre")
                .one_of(alignments),
            field<&Self::color>("color",
                                "Of text and bars, here and in its children; on an image, a tint. Linear, with alpha")
                .range(0, 1),
            field<&Self::background>("background", "By default only buttons and bars have one. Linear, with alpha")
                .range(0, 1),
            field<&Self::radius>("radius", "Of the corners of its background").range(0, max_ui_pixels).in("pixels"),
            field<&Self::font_size>("font_size", "Here and in its children; by default 16").range(1, 1024).in("pixels"),
            field<&Self::children>("children", "More such elements, up to 16 levels deep")};
    }
};

struct UiComponent {
    UiMode mode = UiMode::hud;
    UiElement root;
    std::string font;
    bool modal = false;
    float scale = 1;
    vec2 anchor{0};
    vec2 offset{0};
    std::optional<float> view_height;
    float pixels_per_metre = 200;
    Facing facing = Facing::entity;
    bool depth_test = true;

    static Fields fields() {
        using Self = UiComponent;
        return {
            field<&Self::mode>("mode", "On the screen, or in the world around its entity").one_of({"hud", "widget"}),
            field<&Self::root>("root", "The element that holds all others"),
            field<&Self::font>("font", "A TrueType or OpenType file, in place of the built-in font").file(),
            field<&Self::modal>("modal", "While it is visible it takes all input, as a menu does"),
            field<&Self::scale>("scale", "The pixels of the view, or of a widget's texture, for each of its own")
                .range(0.01, 100),
            field<&Self::anchor>("anchor",
                                 "Of a HUD: where it lies in the view. 0, 0 is the top left, and 1, 1 the bottom right")
                .range(0, 1),
            field<&Self::offset>("offset", "Of a HUD: right and down from there").range(-1e5, 1e5).in("pixels"),
            field<&Self::view_height>("view_height",
                                      "Of a HUD: if given, it grows with the view, which counts as this high")
                .range(1, 1e5)
                .in("pixels"),
            field<&Self::pixels_per_metre>("pixels_per_metre", "Of a widget, before its entity's scale")
                .range(1e-6, 1e9),
            field<&Self::facing>("facing", "Of a widget: as for a billboard").one_of({"camera", "upright", "entity"}),
            field<&Self::depth_test>("depth_test", "Of a widget: whether opaque surfaces hide it")};
    }
};

}  // namespace oriel
