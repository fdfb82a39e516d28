#include "scene/components/overlay/ui.h"

#include <algorithm>
#include <set>
#include <utility>

#include "scene/components/define_component.h"
#include "scene/io/load_materials.h"

namespace oriel::scene::component {
namespace {

constexpr ComponentPreset ui_presets[] = {{"Overlay", "widget", R"({"position": [0, 1, 0], "ui": {"mode": "widget",
        "root": {"children": [{"type": "button", "id": "button", "text": "Button"}]}}})"}};

/// Also loads the images of the element and its descendants.
void check_element(const UiElement& element, const std::string& place, uint depth, std::set<std::string>& ids,
                   OverlayLoader& loader) {
    const auto is = [&](UiType type) { return element.type == type; };
    if (depth > max_ui_depth) fail("{} lies more than {} levels deep", place, max_ui_depth);
    if (!element.id.empty() && !ids.insert(element.id).second)
        fail("{}/id: another element is \"{}\" too", place, element.id);
    if (is(UiType::button) && element.id.empty()) fail("{} is a button, and so needs an id", place);
    if (!element.children.empty() && !is(UiType::box) && !is(UiType::button)) {
        fail("{} has children, but only boxes and buttons can", place);
    }
    if (!element.text.empty() && !is(UiType::text) && !(is(UiType::button) && element.children.empty())) {
        fail("{}/text needs the type \"text\", or a button without children", place);
    }
    if (!element.image.empty() && !is(UiType::image)) fail("{}/image needs the type \"image\"", place);
    if (element.value != 0 && !is(UiType::bar)) fail("{}/value needs the type \"bar\"", place);
    if (!element.image.empty()) referred_from(place + "/image", [&] { loader.image(element.image); });
    for (size_t index = 0; index < element.children.size(); ++index) {
        check_element(element.children[index], fmt::format("{}/children/{}", place, index), depth + 1, ids, loader);
    }
}

/// Makes the canvas and the areas of a document whose files are loaded.
void lay_out_document(Ui& ui) {
    const Font& font = ui.font.empty() ? Font::built_in() : *ui.files.fonts.at(ui.font);
    ui.areas.clear();
    ui.canvas = {std::make_shared<const DrawList>(lay_out(ui.root, ui.state, font, ui.files, ui.areas)),
                 {.facing = ui.facing, .depth_test = ui.depth_test},
                 1.0 / ui.pixels_per_metre};
}

}  // namespace

constinit const ComponentType Ui::component_type =
    define_component<Ui>({.key = "ui",
                          .help = "A UI document: a HUD, a menu or a widget",
                          .nested_levels = max_ui_depth,
                          .editor = {.icon = "overlay", .presets = ui_presets}});

Ui Ui::load(Entry entry, const ComponentSource& source, const Ui* earlier) {
    Ui ui{{std::move(entry)}};
    if (earlier != nullptr) ui.state = earlier->state;
    OverlayLoader loader(ui.files, earlier != nullptr ? &earlier->files : nullptr, source.confine_to);
    std::set<std::string> ids;
    check_element(ui.root, source.place + "/root", 1, ids, loader);
    referred_from(source.place, [&] {
        loader.font(ui.font);
        lay_out_document(ui);
    });
    const vec2 texels = ui.canvas.draw_list->size * ui.scale;
    if (ui.mode == UiMode::widget && std::max(texels.x, texels.y) > max_ui_pixels) {
        fail("{} needs a texture of {:.0f}x{:.0f}, but a widget's sides have up to {} pixels; lower its scale",
             source.place, texels.x, texels.y, max_ui_pixels);
    }
    return ui;
}

Ui Ui::in_state(UiState next) const {
    Ui ui = *this;
    ui.state = std::move(next);
    lay_out_document(ui);
    return ui;
}

}  // namespace oriel::scene::component
