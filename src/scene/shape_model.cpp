#include "scene/shape_model.h"

#include "asset/shapes.h"
#include "scene/transform.h"

namespace oriel::scene {

MaterialData make_material(const MaterialComponent& component) {
    return {.master = component.unlit ? MasterMaterial::unlit : MasterMaterial::standard,
            .base_color = vec4(component.base_color, 1),
            .metallic = component.metallic,
            .roughness = component.roughness,
            .emissive = component.emissive,
            .double_sided = component.double_sided};
}

ModelData make_shape_model(const ShapeComponent& shape, std::shared_ptr<const ClusterMesh> unit_mesh) {
    static const auto default_material = std::make_shared<const MaterialData>(make_material({}));
    dvec3 size(shape.size);
    if (shape.type == ShapeType::plane) size.y = std::min(size.x, size.z);
    ModelData model;
    model.meshes.push_back({{{std::move(unit_mesh), default_material}}});
    model.nodes.push_back({.parent_from_node = compose(dvec3(0), dmat3(1), size), .mesh = 0});
    return model;
}

ClusterMesh make_unit_shape(ShapeType type, uint segments, Detail detail) {
    const auto mesh = [&] {
        if (type == ShapeType::sphere) return make_sphere(0.5f, segments);
        if (type == ShapeType::cylinder) return make_cylinder(0.5f, 1, segments);
        return type == ShapeType::plane ? make_plane() : make_box();
    };
    return build_clusters(mesh(), 0, detail);
}

}  // namespace oriel::scene
