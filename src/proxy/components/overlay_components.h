// Billboards, text and UI documents, as a scene file holds them.
#pragma once

#include "base/fields.h"

namespace oriel {

enum class Facing { camera, upright, entity };
enum class Alignment { start, center, end };

/// How a flat overlay is turned and anchored in the world.
struct Stand {
    Facing facing = Facing::camera;
    vec2 anchor{0.5f};
    bool depth_test = true;

    static Fields fields() {
        using Self = Stand;
        return {
            field<&Self::facing>(
                "facing",
                "Whether the overlay turns to the camera, turns only around the world's Y, or faces the entity's +Z")
                .one_of({"camera", "upright", "entity"}),
            field<&Self::anchor>(
                "anchor",
                "The point of the overlay that lies on the entity: 0, 0 is its top left, and 1, 1 its bottom right")
                .range(-1e3, 1e3),
            field<&Self::depth_test>("depth_test", "Whether opaque surfaces hide the overlay")};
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
            {field<&Self::size>("size", "A billboard's height, or a text's font size. The entity's scale multiplies it")
                 .positive(1e9)
                 .in("metres"),
             field<&Self::in_pixels>("in_pixels", "Whether `size` is in pixels, whatever the distance and the scale"),
             field<&Self::color>("color", "The overlay's linear colour, and alpha").range(0, 1),
             field<&Self::intensity>("intensity",
                                     "Multiplies the overlay's colour. At 1, white stays white at any exposure")
                 .range(0, 1e4)});
        const Fields stand = Stand::fields();
        own.insert(own.end(), stand.begin(), stand.end());
        return own;
    }
};

struct BillboardComponent : Sign {
    std::string texture;

    static Fields fields() {
        return fields_after(
            {field<&BillboardComponent::texture>("texture", "An sRGB image with alpha. Default: a plain square")
                 .file()});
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
            {field<&Self::text>("text", "The text: up to 65,536 bytes of UTF-8, in any number of lines"),
             field<&Self::font>("font", "A TrueType or OpenType file, in place of the built-in font").file(),
             field<&Self::align>("align", "How the text's lines are aligned with each other")
                 .one_of({"start", "center", "end"}),
             field<&Self::wrap>("wrap", "The width beyond which lines are broken at spaces. Default: no wrapping")
                 .positive(1e6)
                 .in("font sizes"),
             field<&Self::outline>("outline", "The width of a border around the letters")
                 .range(0, 0.1)
                 .in("font sizes"),
             field<&Self::outline_color>("outline_color", "The linear colour of the letters' border, and alpha")
                 .range(0, 1)});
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
            field<&Self::type>("type", "The kind of element. Only boxes and buttons have children")
                .one_of({"box", "text", "image", "bar", "button"}),
            field<&Self::id>("id", "The element's name in events and in code, which is unique in its document"),
            field<&Self::visible>("visible", "False takes the element and its children out of the layout"),
            field<&Self::text>("text",
                               "The words of a text or a button. A text with a width is broken at spaces to fit it"),
            field<&Self::image>("image", "The file of an image element: sRGB, with alpha").file(),
            field<&Self::value>("value", "The share of a bar that is filled").range(0, 1),
            field<&Self::size>("size", "The element's width and height, with its padding. 0 fits the content")
                .range(0, max_ui_pixels)
                .in("pixels"),
            field<&Self::grow>("grow", "The element's share of the room that is left in its row or column")
                .range(0, 1e3),
            field<&Self::direction>("direction", "The direction in which the element's children follow each other")
                .one_of({"column", "row"}),
            field<&Self::padding>(
                "padding",
                "The space inside the element, to the sides and then above and below. Default: only a button has any")
                .range(0, max_ui_pixels)
                .in("pixels"),
            field<&Self::gap>("gap", "The space between the element's children").range(0, max_ui_pixels).in("pixels"),
            field<&Self::align>("align",
                                "How the element's children are aligned across `direction`, or how its text is. "
                                "Default: boxes, bars and buttons stretch")
                .one_of(alignments),
            field<&Self::justify>(
                "justify",
                "How the element's children are aligned along `direction`. Default: the start, or a button's centre")
                .one_of(alignments),
            field<&Self::color>(
                "color",
                "The colour of text and bars in the element and its children, or an image's tint. Linear, with alpha")
                .range(0, 1),
            field<&Self::background>(
                "background",
                "The element's background colour: linear, with alpha. Default: only buttons and bars have one")
                .range(0, 1),
            field<&Self::radius>("radius", "The radius of the background's corners")
                .range(0, max_ui_pixels)
                .in("pixels"),
            field<&Self::font_size>(
                "font_size",
                "The size of text in the element and its children. Default: the parent's, or 16 at the root")
                .range(1, 1024)
                .in("pixels"),
            field<&Self::children>("children", "The elements inside this one, up to 16 levels deep")};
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
            field<&Self::mode>(
                "mode", "Whether the document is a HUD on the screen, or a widget in the world around its entity")
                .one_of({"hud", "widget"}),
            field<&Self::root>("root", "The element that holds all others"),
            field<&Self::font>("font", "A TrueType or OpenType file, in place of the built-in font").file(),
            field<&Self::modal>("modal", "Whether the document takes all input while it is visible, as a menu does"),
            field<&Self::scale>("scale",
                                "The pixels of the view, or of a widget's texture, for each pixel of the document")
                .range(0.01, 100),
            field<&Self::anchor>("anchor",
                                 "Where a HUD lies in the view: 0, 0 is the top left, and 1, 1 the bottom right")
                .range(0, 1),
            field<&Self::offset>("offset", "How far a HUD is moved right and down from its anchor")
                .range(-1e5, 1e5)
                .in("pixels"),
            field<&Self::view_height>(
                "view_height", "Makes a HUD grow with the view, as if the view were this high. Default: a fixed size")
                .range(1, 1e5)
                .in("pixels"),
            field<&Self::pixels_per_metre>("pixels_per_metre",
                                           "A widget's pixels for each metre, before its entity's scale")
                .range(1e-6, 1e9),
            field<&Self::facing>(
                "facing",
                "Whether a widget turns to the camera, turns only around the world's Y, or faces the entity's +Z")
                .one_of({"camera", "upright", "entity"}),
            field<&Self::depth_test>("depth_test", "Whether opaque surfaces hide a widget")};
    }
};

}  // namespace oriel
