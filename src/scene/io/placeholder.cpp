#include "scene/io/placeholder.h"

#include <utility>

#include "scene/assets/shape_model.h"

namespace oriel::scene {

void move_file_keys(Entity& from, Entity& to) {
    const auto move = [&](auto... keys) { ((to.*keys = std::exchange(from.*keys, {})), ...); };
    move(&Entity::model, &Entity::shape, &Entity::nature, &Entity::material, &Entity::materials, &Entity::variant,
         &Entity::copies, &Entity::animation, &Entity::terrain, &Entity::scatter, &Entity::override, &Entity::nodes,
         &Entity::tracks, &Entity::scene, &Entity::changes, &Entity::stream);
    for (const ComponentType* type : component_types()) {
        if (type->stays_on_placeholder) continue;
        to.components.by_type.erase(type);
        to.components.by_type.insert(from.components.by_type.extract(type));
    }
}

MeshRenderer placeholder_mesh_renderer() {
    const MaterialData magenta{.name = "placeholder", .base_color = {1, 0, 1, 1}, .metallic = 0};
    return {make_shape_model({}, Detail::source_only), std::make_shared<MaterialAsset>(magenta)};
}

}  // namespace oriel::scene
