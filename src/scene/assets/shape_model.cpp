#include "scene/assets/shape_model.h"

#include "asset/content_cache.h"
#include "asset/cook/cook.h"
#include "asset/generate/shapes.h"
#include "base/error.h"
#include "scene/world/transform.h"

namespace oriel::scene {
namespace {

/// Beyond this, floats no longer resolve the shape of its ends.
constexpr float most_capsule_stretch = 1e5f;

/// The shape within a cube of side 1, but for a capsule's straight part.
MeshData make_unit_shape(const ShapeComponent& shape) {
    if (shape.stretch() > 0) return make_capsule(0.5f, shape.stretch(), shape.segments);
    if (shape.type == ShapeType::sphere || shape.type == ShapeType::capsule) return make_sphere(0.5f, shape.segments);
    if (shape.type == ShapeType::cylinder) return make_cylinder(0.5f, 1, shape.segments);
    return shape.type == ShapeType::plane ? make_plane() : make_box();
}

std::shared_ptr<const ClusterMesh> shared_unit_shape(const ShapeComponent& shape, Detail detail) {
    static WeakCache<std::tuple<ShapeType, uint, float, Detail>, ClusterMesh> in_use;
    return in_use.get({shape.type, shape.segments, shape.stretch(), detail},
                      [&] { return cook_mesh(make_unit_shape(shape), detail); });
}

}  // namespace

std::shared_ptr<const FlatModel> make_mesh_model(std::shared_ptr<const ClusterMesh> mesh, const dvec3& scale,
                                                 bool has_up_axis) {
    static const auto default_material = std::make_shared<const MaterialData>(make_material({}));
    ModelData model;
    model.has_up_axis = has_up_axis;
    model.meshes.push_back({{{std::move(mesh), default_material}}});
    model.nodes.push_back({.parent_from_node = compose(dvec3(0), dmat3(1), scale), .mesh = 0});
    return std::make_shared<const FlatModel>(std::move(model));
}

std::shared_ptr<ModelAsset> make_shape_model(const ShapeComponent& shape, Detail detail) {
    dvec3 size(shape.size);
    if (shape.type == ShapeType::plane) size.y = std::min(size.x, size.z);
    size.y /= 1.0 + shape.stretch();
    const bool has_up_axis = shape.type != ShapeType::box && shape.type != ShapeType::sphere;
    return std::make_shared<ModelAsset>(
        ModelAsset{.flat = make_mesh_model(shared_unit_shape(shape, detail), size, has_up_axis), .shape = shape});
}

void check_shape(const ShapeComponent& shape, std::string_view place) {
    if (shape.size.x == 0 || shape.size.z == 0 || (shape.size.y == 0 && shape.type != ShapeType::plane)) {
        fail("{}/size must be above 0 along each axis, but for a plane's Y", place);
    }
    if (shape.stretch() > most_capsule_stretch)
        fail("{}/size makes a capsule over {:g} times as long as it is thick", place, most_capsule_stretch);
}

std::shared_ptr<const ModelAsset> make_nature_model(const NatureSettings& settings, Detail detail) {
    static WeakCache<std::pair<NatureSettings, Detail>, FlatModel> in_use;
    auto flat = in_use.get({settings, detail},
                           [&] { return std::make_shared<const FlatModel>(make_nature(settings, detail)); });
    return std::make_shared<ModelAsset>(ModelAsset{.flat = std::move(flat), .nature = settings});
}

}  // namespace oriel::scene
