// Elements are measured from the leaves up, and then placed from the root down.
#include "scene/components/overlay/ui_layout.h"

#include <algorithm>

#include "scene/components/overlay/typeset.h"

namespace oriel::scene {
namespace {

const vec2 button_padding(14, 6);
const vec2 usual_bar_size(120, 12);
const vec4 button_background(0.06f, 0.07f, 0.09f, 1);
const vec4 bar_background(0, 0, 0, 0.6f);
constexpr float hover_lightening = 0.08f;
constexpr float press_darkening = 0.6f;
constexpr float focus_ring_pixels = 2;

struct Measured {
    const UiElement* element = nullptr;
    TextStyle style;
    vec2 padding{0};
    vec2 size{0};
    vec2 content{0};  // what its children, or its text, take
    std::optional<Paragraph> text;
    std::vector<Measured> children;
};

int main_axis(const UiElement& element) {
    return element.direction == UiDirection::row ? 0 : 1;
}

class Layout {
public:
    Layout(const UiState& state, const Font& font, const OverlayFiles& files, DrawList& draw_list,
           std::vector<UiArea>& areas)
        : state_(state), font_(font), files_(files), draw_list_(draw_list), areas_(areas) {}

    Measured measure(const UiElement& element, TextStyle inherited) const {
        const bool is_button = element.type == UiType::button;
        Measured own{.element = &element,
                     .style = {element.font_size.value_or(inherited.size), element.color.value_or(inherited.color)},
                     .padding = element.padding.value_or(is_button ? button_padding : vec2(0))};
        if (element.type == UiType::text || (is_button && element.children.empty())) {
            const float room = (element.size.x - 2 * own.padding.x) / own.style.size;
            own.text.emplace(font_, element.text, element.size.x > 0 ? std::optional(room) : std::nullopt);
            own.content = own.text->size() * own.style.size;
        }
        if (element.type == UiType::image) own.content = image_size(element, own.padding);
        if (element.type == UiType::bar) own.content = usual_bar_size;
        const int axis = main_axis(element);
        for (const UiElement& child : element.children) {
            if (!child.visible) continue;
            const vec2 size = own.children.emplace_back(measure(child, own.style)).size;
            own.content[axis] += size[axis] + (own.children.size() > 1 ? element.gap : 0);
            own.content[1 - axis] = std::max(own.content[1 - axis], size[1 - axis]);
        }
        own.size =
            glm::mix(element.size, glm::ceil(own.content + 2.0f * own.padding), glm::equal(element.size, vec2(0)));
        return own;
    }

    void place(const Measured& own, vec2 corner, vec2 size, bool in_button, const std::string& outer_id) {
        const UiElement& element = *own.element;
        const bool is_button = element.type == UiType::button;
        const vec4 background = background_of(element);
        const bool is_solid = is_button || element.type == UiType::image || background.a > 0;
        const std::string& id = element.id.empty() ? outer_id : element.id;
        areas_.push_back({element.id, corner, size, is_button, is_solid && !in_button, id});
        add_box(corner, size, background, element.radius);
        if (is_button && element.id == state_.focused)
            add_box(corner, size, own.style.color, element.radius, focus_ring_pixels);
        corner += own.padding;
        size -= 2.0f * own.padding;
        if (own.text) {
            const Alignment align = element.align.value_or(is_button ? Alignment::center : Alignment::start);
            own.text->draw(draw_list_, corner + vec2(0, (size.y - own.content.y) / 2), size.x, align, own.style);
        }
        if (element.type == UiType::bar)
            add_box(corner, size * vec2(element.value, 1), own.style.color, element.radius);
        if (element.type == UiType::image && !element.image.empty()) {
            draw_list_.primitives.push_back({PrimitiveKind::image, corner, size, element.color.value_or(vec4(1)),
                                             draw_list_.add_image(files_.images.at(element.image))});
        }
        place_children(own, corner, size, in_button || is_button, id);
    }

private:
    /// With one side given, it keeps its shape.
    vec2 image_size(const UiElement& element, vec2 padding) const {
        if (element.image.empty()) return vec2(0);
        const vec2 own(files_.images.at(element.image)->size);
        const vec2 scales = glm::max(element.size - 2.0f * padding, 0.0f) / own;
        return element.size == vec2(0) ? own : own * std::max(scales.x, scales.y);
    }

    vec4 background_of(const UiElement& element) const {
        if (element.type == UiType::bar) return element.background.value_or(bar_background);
        if (element.type != UiType::button) return element.background.value_or(vec4(0));
        const vec4 usual = element.background.value_or(button_background);
        if (element.id != state_.hovered) return usual;
        return element.id == state_.pressed ? usual * vec4(vec3(press_darkening), 1)
                                            : glm::mix(usual, vec4(1), hover_lightening);
    }

    void add_box(vec2 corner, vec2 size, const vec4& color, float radius, float ring = 0) {
        const float shorter = std::min(size.x, size.y);
        if (color.a > 0 && shorter > 0) {
            draw_list_.primitives.push_back({.corner = corner,
                                             .size = size,
                                             .color = color,
                                             .radius = std::clamp(radius, 0.0f, shorter / 2),
                                             .border = ring});
        }
    }

    void place_children(const Measured& own, vec2 corner, vec2 room, bool in_button, const std::string& id) {
        const UiElement& element = *own.element;
        const int axis = main_axis(element);
        const int across = 1 - axis;
        float growth = 0;
        for (const Measured& child : own.children) growth += child.element->grow;
        const float spare = std::max(room[axis] - own.content[axis], 0.0f);
        const Alignment usual = element.type == UiType::button ? Alignment::center : Alignment::start;
        if (growth == 0) corner[axis] += spare * share_before(element.justify.value_or(usual));
        for (const Measured& child : own.children) {
            vec2 size = child.size;
            if (growth > 0) size[axis] += spare * child.element->grow / growth;
            const bool stretches =
                !element.align && child.element->size[across] == 0 && child.element->type != UiType::image;
            if (stretches) size[across] = room[across];
            vec2 start = corner;
            start[across] += (room[across] - size[across]) * share_before(element.align.value_or(usual));
            place(child, glm::round(start), glm::round(start + size) - glm::round(start), in_button, id);
            corner[axis] += size[axis] + element.gap;
        }
    }

    const UiState& state_;
    const Font& font_;
    const OverlayFiles& files_;
    DrawList& draw_list_;
    std::vector<UiArea>& areas_;
};

}  // namespace

DrawList lay_out(const UiElement& root, const UiState& state, const Font& font, const OverlayFiles& files,
                 std::vector<UiArea>& areas) {
    DrawList draw_list;
    if (!root.visible) return draw_list;
    constexpr float usual_font_size = 16;
    Layout layout(state, font, files, draw_list, areas);
    const Measured measured = layout.measure(root, {.size = usual_font_size});
    draw_list.size = measured.size;
    layout.place(measured, vec2(0), measured.size, false, {});
    return draw_list;
}

}  // namespace oriel::scene
