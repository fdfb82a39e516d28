#include "scene/components/overlay/signs.h"

#include <utility>

#include "scene/components/define_component.h"
#include "scene/components/overlay/typeset.h"
#include "scene/io/load_materials.h"

namespace oriel::scene::component {
namespace {

constexpr ComponentPreset billboard_presets[] = {
    {"Overlay", "billboard", R"({"position": [0, 1, 0], "billboard": {}})"}};
constexpr ComponentPreset text_presets[] = {
    {"Overlay", "text", R"({"position": [0, 1, 0], "text": {"text": "Text"}})"}};

vec4 light_of(const Sign& sign) {
    return sign.color * vec4(vec3(sign.intensity), 1);
}

WorldCanvas world_canvas_of(const Sign& sign, DrawList draw_list) {
    return {std::make_shared<const DrawList>(std::move(draw_list)), sign, sign.size, sign.in_pixels};
}

WorldCanvas make_billboard(const BillboardComponent& billboard, OverlayLoader& loader) {
    DrawList draw_list{.size = vec2(1)};
    if (!billboard.texture.empty()) {
        const auto& image = loader.image(billboard.texture);
        draw_list.size.x = float(image->size.x) / float(image->size.y);
        draw_list.add_image(image);
    }
    draw_list.primitives.push_back({.kind = draw_list.images.empty() ? PrimitiveKind::box : PrimitiveKind::image,
                                    .size = draw_list.size,
                                    .color = light_of(billboard)});
    return world_canvas_of(billboard, std::move(draw_list));
}

WorldCanvas make_text(const TextComponent& text, OverlayLoader& loader) {
    const Paragraph paragraph(loader.font(text.font), text.text, text.wrap);
    DrawList draw_list{.size = paragraph.size()};
    const vec4 outline_color = text.outline_color * vec4(1, 1, 1, text.color.a);
    paragraph.draw(draw_list, vec2(0), draw_list.size.x, text.align, {1, light_of(text), text.outline, outline_color});
    return world_canvas_of(text, std::move(draw_list));
}

}  // namespace

constinit const ComponentType Billboard::component_type =
    define_component<Billboard>({.key = "billboard",
                                 .help = "A picture that turns to the camera",
                                 .editor = {.icon = "overlay", .presets = billboard_presets}});

constinit const ComponentType Text::component_type = define_component<Text>(
    {.key = "text",
     .help = "Text in the world",
     .editor = {.icon = "overlay", .starter_json = R"({"text": "Text"})", .presets = text_presets}});

Billboard Billboard::load(Entry entry, const ComponentSource& source, const Billboard* earlier) {
    Billboard billboard{std::move(entry)};
    OverlayLoader loader(billboard.files, earlier != nullptr ? &earlier->files : nullptr, source.confine_to);
    billboard.canvas = referred_from(source.place, [&] { return make_billboard(billboard, loader); });
    return billboard;
}

Text Text::load(Entry entry, const ComponentSource& source, const Text* earlier) {
    Text loaded{std::move(entry)};
    OverlayLoader loader(loaded.files, earlier != nullptr ? &earlier->files : nullptr, source.confine_to);
    loaded.canvas = referred_from(source.place, [&] { return make_text(loaded, loader); });
    return loaded;
}

}  // namespace oriel::scene::component
