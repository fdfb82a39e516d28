// Mesh and Model.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "asset/cook/cluster/source_mesh.h"
#include "asset/cook/cook.h"
#include "engine/checks.h"
#include "scene/assets/shape_model.h"
#include "scene/io/load.h"

namespace oriel::inline v1 {
namespace {

template <class Vector>
std::vector<Vector> vectors_of(const std::vector<float>& values, std::string_view name, std::size_t count) {
    if (values.empty()) return {};
    if (values.size() != count * Vector::length()) {
        fail("the mesh's {} has {} values, but {} vertices need {}", name, values.size(), count,
             count * Vector::length());
    }
    const auto bad = std::ranges::find_if(values, [](float value) { return !std::isfinite(value); });
    if (bad != values.end()) fail("value {} of the mesh's {} is {}", bad - values.begin(), name, *bad);
    std::vector<Vector> vectors(count);
    std::memcpy(static_cast<void*>(vectors.data()), values.data(), values.size() * sizeof(float));
    return vectors;
}

std::shared_ptr<const scene::FlatModel> build(const MeshArrays& arrays) {
    if (arrays.positions.size() % 3 != 0) {
        fail("the mesh's positions has {} values, which is not three a vertex", arrays.positions.size());
    }
    const std::size_t count = arrays.positions.size() / 3;
    MeshData mesh{.topology = arrays.topology,
                  .indices = arrays.indices,
                  .positions = vectors_of<vec3>(arrays.positions, "positions", count),
                  .normals = vectors_of<vec3>(arrays.normals, "normals", count),
                  .tangents = vectors_of<vec4>(arrays.tangents, "tangents", count),
                  .uv0 = vectors_of<vec2>(arrays.uv0, "uv0", count),
                  .uv1 = vectors_of<vec2>(arrays.uv1, "uv1", count),
                  .colors = vectors_of<vec4>(arrays.colors, "colors", count)};
    if (mesh.indices.empty()) {
        mesh.indices.resize(count);
        std::iota(mesh.indices.begin(), mesh.indices.end(), 0u);
    }
    if (!mesh.tangents.empty() && mesh.normals.empty()) fail("the mesh has tangents, which need normals beside them");
    const Detail detail = arrays.levels_of_detail ? Detail::all_levels : Detail::source_only;
    return scene::make_mesh_model(std::make_shared<const ClusterMesh>(cook_mesh(std::move(mesh), detail)));
}

template <class Vector>
std::vector<float> floats_of(const std::vector<Vector>& vectors) {
    const auto* first = reinterpret_cast<const float*>(vectors.data());
    return {first, first + vectors.size() * Vector::length()};
}

std::span<const ModelData::Primitive> primitives_of(const ModelData& model, const ModelData::Node& node) {
    if (!node.mesh) return {};
    return model.meshes[*node.mesh].primitives;
}

Mesh make_shape(scene::ShapeType type, const Vec3& size, std::uint32_t segments = scene::ShapeComponent{}.segments) {
    for (const double side : {size.x, size.y, size.z}) checked_number(side, "the shape's size", 1e-30, 1e9);
    checked_number(segments, "the number of segments", 3, 2048);
    const scene::ShapeComponent shape{type, vec3(to_vector(size)), segments};
    scene::check_shape(shape, "shape");
    return Internals::wrap<Mesh>(scene::make_shape_model(shape, Detail::all_levels));
}

}  // namespace

Mesh Mesh::create(const MeshArrays& arrays) {
    return Internals::wrap<Mesh>(std::make_shared<scene::ModelAsset>(scene::ModelAsset{build(arrays)}));
}

Mesh Mesh::box(const Vec3& size) {
    return make_shape(scene::ShapeType::box, size);
}

Mesh Mesh::sphere(double radius, std::uint32_t segments) {
    checked_number(radius, "the radius", 1e-30, 5e8);
    return make_shape(scene::ShapeType::sphere, {2 * radius, 2 * radius, 2 * radius}, segments);
}

Mesh Mesh::plane(double width, double depth) {
    return make_shape(scene::ShapeType::plane, {width, 1, depth});
}

Mesh Mesh::cylinder(double radius, double height, std::uint32_t segments) {
    checked_number(radius, "the radius", 1e-30, 5e8);
    return make_shape(scene::ShapeType::cylinder, {2 * radius, height, 2 * radius}, segments);
}

Mesh Mesh::capsule(double radius, double length, std::uint32_t segments) {
    checked_number(radius, "the radius", 1e-30, 5e8);
    checked_number(length, "the length", 0, 1e9);
    return make_shape(scene::ShapeType::capsule, {2 * radius, length + 2 * radius, 2 * radius}, segments);
}

void Mesh::update(const MeshArrays& arrays) {
    const std::shared_ptr<scene::ModelAsset> asset = Internals::asset(*this);
    *asset = {build(arrays)};
    scene::announce_update(asset.get());
}

std::optional<Bounds> Mesh::bounds() const {
    return to_public(Internals::asset(*this)->flat->rest.bounds);
}

Model Model::load(const std::filesystem::path& file, const SceneOptions& options) {
    return Internals::wrap<Model>(scene::load_model_asset(file, load_options(options)));
}

Model Model::generate(NatureType type, std::uint32_t seed) {
    return Internals::wrap<Model>(
        std::const_pointer_cast<scene::ModelAsset>(scene::make_nature_model({type, seed}, Detail::all_levels)));
}

std::vector<Clip> Model::clips() const {
    const scene::FlatModel& flat = *Internals::asset(*this)->flat;
    std::vector<Clip> clips;
    for (std::string& name : flat.clip_names()) {
        clips.push_back({std::move(name), flat.rig.clip_seconds(uint(clips.size()))});
    }
    return clips;
}

std::vector<RobotJoint> Model::robot_joints() const {
    const scene::FlatModel& flat = *Internals::asset(*this)->flat;
    std::vector<RobotJoint> joints;
    joints.reserve(flat.model.joints.size());
    for (const JointData& joint : flat.model.joints) {
        const std::string& link = flat.model.nodes[joint.drives.front().node].name;
        joints.push_back({joint.name, link, joint.slides(), joint.lower, joint.upper});
    }
    return joints;
}

std::vector<std::string> Model::node_names() const {
    return Internals::asset(*this)->flat->node_names();
}

std::vector<ModelNode> Model::nodes() const {
    const scene::FlatModel& flat = *Internals::asset(*this)->flat;
    const std::vector<std::string> materials = flat.material_names();
    std::vector<ModelNode> nodes;
    for (std::string& name : flat.node_names()) {
        const ModelData::Node& own = flat.model.nodes[nodes.size()];
        ModelNode node{.name = std::move(name),
                       .parent = own.parent,
                       .transform = to_transform(to_public(own.parent_from_node)),
                       .has_light = own.light.has_value(),
                       .has_camera = own.camera.has_value(),
                       .morph_targets = uint(own.morph_weights.size())};
        for (const ModelData::Primitive& primitive : primitives_of(flat.model, own)) {
            node.triangles += primitive.mesh->triangle_count;
            node.materials.push_back(materials[flat.material_places.at(primitive.material.get())]);
        }
        nodes.push_back(std::move(node));
    }
    for (const SkinData& skin : flat.model.skins) {
        for (const uint joint : skin.joints) nodes[joint].is_joint = true;
    }
    return nodes;
}

std::vector<MeshArrays> Model::primitives(std::string_view node) const {
    const scene::FlatModel& flat = *Internals::asset(*this)->flat;
    std::vector<MeshArrays> all;
    for (const ModelData::Primitive& primitive : primitives_of(flat.model, flat.model.nodes[flat.find_node(node)])) {
        MeshData mesh = source_mesh(*primitive.mesh);
        all.push_back({floats_of(mesh.positions), std::move(mesh.indices), floats_of(mesh.normals),
                       floats_of(mesh.tangents), floats_of(mesh.uv0), floats_of(mesh.uv1), floats_of(mesh.colors),
                       mesh.topology});
    }
    return all;
}

MaterialDescription Model::material(std::string_view name) const {
    const scene::FlatModel& flat = *Internals::asset(*this)->flat;
    return Internals::wrap<Material>(
               std::make_shared<scene::MaterialAsset>(*flat.materials[flat.find_materials(name).front()]))
        .description();
}

std::vector<std::string> Model::material_names() const {
    return Internals::asset(*this)->flat->material_names();
}

std::vector<std::string> Model::variant_names() const {
    return Internals::asset(*this)->flat->variant_names();
}

std::optional<Bounds> Model::bounds() const {
    return to_public(Internals::asset(*this)->flat->rest.bounds);
}

std::vector<std::string> Model::warnings() const {
    return Internals::asset(*this)->flat->model.warnings;
}

}  // namespace oriel::inline v1
