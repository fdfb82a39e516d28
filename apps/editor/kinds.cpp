#include "editor/kinds.h"

namespace oriel::editor {

Kind kind_of(const Entity& entity) {
    if (entity.load_error()) return Kind::placeholder;
    if (Terrain::of(entity)) return Kind::terrain;
    if (Scatter::of(entity)) return Kind::scatter;
    if (entity.model() || entity.bounds()) return Kind::model;
    if (const std::optional<Light> light = entity.light()) {
        return light->type == LightType::directional ? Kind::sun : Kind::light;
    }
    if (entity.camera()) return Kind::camera;
    if (entity.probe()) return Kind::probe;
    if (entity.decal()) return Kind::decal;
    constexpr std::pair<const char*, Kind> components[] = {{"water", Kind::water},       {"particles", Kind::emitter},
                                                           {"fog", Kind::volume},        {"post_volume", Kind::volume},
                                                           {"billboard", Kind::overlay}, {"text", Kind::overlay},
                                                           {"ui", Kind::overlay}};
    for (const auto& [name, kind] : components) {
        if (entity.has_component(name)) return kind;
    }
    return Kind::group;
}

const char* name_of(Kind kind) {
    constexpr std::array names = {"group",  "model", "terrain", "scatter", "water",  "sun",     "light",
                                  "camera", "probe", "emitter", "decal",   "volume", "overlay", "placeholder"};
    return names.at(std::size_t(kind));
}

bool needs_icon(Kind kind) {
    return kind >= Kind::water && kind <= Kind::volume;
}

std::string label_of(const Entity& entity) {
    const std::string name = entity.name();
    return name.empty() ? std::string("(") + name_of(kind_of(entity)) + ")" : name;
}

}  // namespace oriel::editor
