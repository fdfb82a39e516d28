#include "scene/components/overlay/load_overlays.h"

#include <set>
#include <utility>

#include "base/error.h"
#include "scene/assets/shared_files.h"
#include "scene/assets/texture_files.h"
#include "scene/components/overlay/typeset.h"
#include "scene/components/overlay/ui_layout.h"

namespace oriel::scene {
namespace {

namespace fs = std::filesystem;

/// Fills an entity's files with those that are asked for, from the ones that it had if it can.
class Files {
public:
    Files(OverlayFiles& held, const fs::path& confine_to)
        : held_(held), before_(std::exchange(held, {})), confine_to_(confine_to) {}

    const std::shared_ptr<const TextureData>& image(const std::string& file) {
        if (before_.images.contains(file)) return held_.images[file] = before_.images[file];
        return held_.images[file] = shared_blended_image(file, confine_to_);
    }

    const Font& font(const std::string& file) {
        if (file.empty()) return Font::built_in();
        if (before_.fonts.contains(file)) return *(held_.fonts[file] = before_.fonts[file]);
        return *(held_.fonts[file] = shared_font(file, confine_to_));
    }

private:
    OverlayFiles& held_;
    OverlayFiles before_;
    const fs::path& confine_to_;
};

template <class Function>
void at(const std::string& place, Function function) {
    try {
        function();
    } catch (const Error& error) {
        fail("{}: {}", place, error.what());
    }
}

vec4 light_of(const Sign& sign) {
    return sign.color * vec4(vec3(sign.intensity), 1);
}

WorldCanvas world_canvas_of(const Sign& sign, DrawList draw_list) {
    return {std::make_shared<const DrawList>(std::move(draw_list)), sign, sign.size, sign.in_pixels};
}

WorldCanvas make_billboard(const BillboardComponent& billboard, Files& files) {
    DrawList draw_list{.size = vec2(1)};
    if (!billboard.texture.empty()) {
        const auto& image = files.image(billboard.texture);
        draw_list.size.x = float(image->size.x) / float(image->size.y);
        draw_list.add_image(image);
    }
    draw_list.primitives.push_back({.kind = draw_list.images.empty() ? PrimitiveKind::box : PrimitiveKind::image,
                                    .size = draw_list.size,
                                    .color = light_of(billboard)});
    return world_canvas_of(billboard, std::move(draw_list));
}

WorldCanvas make_text(const TextComponent& text, Files& files) {
    const Paragraph paragraph(files.font(text.font), text.text, text.wrap);
    DrawList draw_list{.size = paragraph.size()};
    const vec4 outline_color = text.outline_color * vec4(1, 1, 1, text.color.a);
    paragraph.draw(draw_list, vec2(0), draw_list.size.x, text.align, {1, light_of(text), text.outline, outline_color});
    return world_canvas_of(text, std::move(draw_list));
}

void check_element(const UiElement& element, const std::string& place, uint depth, std::set<std::string>& ids,
                   Files& files) {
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
    if (!element.image.empty()) at(place + "/image", [&] { files.image(element.image); });
    for (size_t index = 0; index < element.children.size(); ++index) {
        check_element(element.children[index], fmt::format("{}/children/{}", place, index), depth + 1, ids, files);
    }
}

void add_document(Overlays& overlays, const Effects& effects, const UiComponent& ui, const std::string& place,
                  Files& files) {
    std::set<std::string> ids;
    check_element(ui.root, place + "/root", 1, ids, files);
    DrawList draw_list;
    at(place, [&] {
        draw_list = lay_out(ui.root, effects.ui_state, files.font(ui.font), effects.overlay_files, overlays.areas);
    });
    const vec2 texels = draw_list.size * ui.scale;
    if (ui.mode == UiMode::widget && std::max(texels.x, texels.y) > max_ui_pixels) {
        fail("{} needs a texture of {:.0f}x{:.0f}, but a widget's sides have up to {} pixels; lower its scale", place,
             texels.x, texels.y, max_ui_pixels);
    }
    overlays.document = {std::make_shared<const DrawList>(std::move(draw_list)),
                         {.facing = ui.facing, .depth_test = ui.depth_test},
                         1.0 / ui.pixels_per_metre};
}

}  // namespace

void load_overlays(Effects& effects, const std::string& place, const fs::path& confine_to) {
    Files files(effects.overlay_files, confine_to);
    Overlays overlays;
    if (effects.billboard)
        at(place + "/billboard", [&] { overlays.signs.push_back(make_billboard(*effects.billboard, files)); });
    if (effects.text) at(place + "/text", [&] { overlays.signs.push_back(make_text(*effects.text, files)); });
    if (effects.ui) add_document(overlays, effects, *effects.ui, place + "/ui", files);
    effects.overlays =
        effects.ui || !overlays.signs.empty() ? std::make_shared<const Overlays>(std::move(overlays)) : nullptr;
}

Box overlay_bounds(const Effects& effects, const dmat4& world_from_entity) {
    Box box;
    const auto add = [&](const WorldCanvas& world_canvas) {
        const vec2 anchor = world_canvas.stand.anchor;
        const double reach =
            glm::length(glm::max(anchor, 1.0f - anchor) * world_canvas.draw_list->size) * world_canvas.scale;
        box.add(transformed({dvec3(-reach), dvec3(reach)},
                            world_canvas.in_pixels ? world_from_entity * dmat4(dmat3(0)) : world_from_entity));
    };
    if (!effects.overlays) return box;
    for (const WorldCanvas& sign : effects.overlays->signs) add(sign);
    if (effects.ui && effects.ui->mode == UiMode::widget) add(effects.overlays->document);
    return box;
}

}  // namespace oriel::scene
