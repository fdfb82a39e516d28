// An entity's geometry, its materials, and the parameters of its instances.
#include <algorithm>

#include "asset/cook/cluster/source_mesh.h"
#include "engine/checks.h"

namespace oriel::inline v1 {
namespace {

std::shared_ptr<const scene::MaterialAsset> asset_or_null(const std::optional<Material>& material) {
    return material ? Internals::asset(*material) : nullptr;
}

}  // namespace

Entity& Entity::set_mesh(const Mesh& mesh, const std::optional<Material>& material) {
    Internals::world(*this).set_mesh_renderer(index_,
                                              scene::MeshRenderer{Internals::asset(mesh), asset_or_null(material)});
    return *this;
}

Entity& Entity::set_model(const Model& model) {
    Internals::world(*this).set_mesh_renderer(index_, scene::MeshRenderer{Internals::asset(model)});
    return *this;
}

std::optional<Model> Entity::model() const {
    const Settled world(Internals::world(*this));
    if (!world->flat(index_)) return std::nullopt;
    const std::shared_ptr<const scene::ModelAsset>& asset = mesh_renderer_of(*world, index_).source.model;
    if (asset->file.empty()) return std::nullopt;
    return Internals::wrap<Model>(std::const_pointer_cast<scene::ModelAsset>(asset));
}

std::vector<PlacedTriangles> Entity::triangles() const {
    const Settled world(Internals::world(*this));
    const scene::FlatModel* flat = world->flat(index_);
    if (flat == nullptr) return {};
    const scene::Node& node = (*world)[index_];
    const scene::ModelPose& pose = world->model_pose(index_);
    std::vector<PlacedTriangles> all;
    for (const scene::ModelPart& part : flat->parts) {
        const dmat4& model_from_piece = pose.pieces[part.piece].model_from_piece;
        if (part.mesh->topology != Topology::triangles || dmat3(model_from_piece) == dmat3(0)) continue;
        MeshData mesh = part.deforms ? flat->deformed_mesh(pose, part) : source_mesh(*part.mesh);
        PlacedTriangles& placed = all.emplace_back(PlacedTriangles{.indices = std::move(mesh.indices)});
        for (const vec3& point : mesh.positions)
            placed.positions.insert(placed.positions.end(), {point.x, point.y, point.z});
        for (uint copy = 0; copy < node.copy_count(); ++copy)
            placed.matrices.push_back(
                to_public(node.world_from_copy(node.world_from_entity(), copy) * model_from_piece));
    }
    return all;
}

Entity& Entity::remove_geometry() {
    Internals::world(*this).set_mesh_renderer(index_, std::nullopt);
    return *this;
}

Entity& Entity::set_copies(const std::vector<Transform>& copies) {
    scene::World& world = Internals::world(*this);
    mesh_renderer_of(world, index_);
    if (world.has_component_geometry(index_)) fail("{} shows a capture, which cannot have copies", world.label(index_));
    scene::Copies list;
    for (const Transform& transform : copies) {
        const dmat4 matrix = list.transforms.emplace_back(checked_transform(transform)).matrix();
        list.entity_from_copy.push_back(matrix);
        list.largest_element = std::max(list.largest_element, scene::largest_element(matrix));
    }
    world.set_copies(index_, std::make_shared<const scene::Copies>(std::move(list)));
    return *this;
}

Entity& Entity::set_material(const std::optional<Material>& material) {
    scene::World& world = Internals::world(*this);
    scene::MeshRenderer mesh_renderer = mesh_renderer_of(world, index_).source;
    mesh_renderer.material = asset_or_null(material);
    mesh_renderer.apply_overrides();
    world.set_mesh_renderer(index_, mesh_renderer);
    return *this;
}

Entity& Entity::set_material(std::string_view name, const std::optional<Material>& material) {
    scene::World& world = Internals::world(*this);
    scene::MeshRenderer mesh_renderer = mesh_renderer_of(world, index_).source;
    for (const uint slot : mesh_renderer.model->flat->find_materials(name)) {
        mesh_renderer.by_material.erase(slot);
        if (material) mesh_renderer.by_material[slot] = Internals::asset(*material);
    }
    mesh_renderer.apply_overrides();
    world.set_mesh_renderer(index_, mesh_renderer);
    return *this;
}

std::optional<std::string> Entity::variant() const {
    const Settled world(Internals::world(*this));
    const std::optional<uint> variant =
        world->flat(index_) ? mesh_renderer_of(*world, index_).source.variant : std::nullopt;
    if (!variant) return std::nullopt;
    return world->flat(index_)->variant_reference(*variant);
}

Entity& Entity::set_variant(const std::optional<std::string>& name) {
    scene::World& world = Internals::world(*this);
    scene::MeshRenderer mesh_renderer = mesh_renderer_of(world, index_).source;
    mesh_renderer.variant = name ? std::optional(mesh_renderer.model->flat->find_variant(*name)) : std::nullopt;
    world.set_mesh_renderer(index_, mesh_renderer);
    return *this;
}

std::optional<Bounds> Entity::bounds() const {
    return to_public(Settled(Internals::world(*this))->bounds_of(index_));
}

InstanceParameters Entity::parameters() const {
    const scene::Extras* extras = Internals::world(*this)[index_].extras.get();
    return extras ? InstanceParameters{to_color(extras->tint), to_color(extras->emission)} : InstanceParameters{};
}

Entity& Entity::set_parameters(const InstanceParameters& parameters) {
    Internals::world(*this).set_parameters(index_, checked_color(parameters.tint, "the tint", 1),
                                           checked_color(parameters.emission, "the emission", 1e9));
    return *this;
}

std::array<float, 4> Entity::data() const {
    const scene::Extras* extras = Internals::world(*this)[index_].extras.get();
    const vec4 data = extras ? extras->data : vec4(0);
    return {data.x, data.y, data.z, data.w};
}

Entity& Entity::set_data(const std::array<float, 4>& data) {
    for (const float value : data) checked_number(value, "the entity's data");
    Internals::world(*this).set_data(index_, {data[0], data[1], data[2], data[3]});
    return *this;
}

std::uint32_t Entity::class_id() const {
    const scene::Extras* extras = Internals::world(*this)[index_].extras.get();
    return extras ? extras->class_id : 0;
}

Entity& Entity::set_class_id(std::uint32_t id) {
    if (id != class_id()) Internals::world(*this).set_class_id(index_, id);
    return *this;
}

std::uint32_t Entity::visibility_layers() const {
    const scene::Extras* extras = Internals::world(*this)[index_].extras.get();
    return extras ? extras->visibility_layers : 1;
}

Entity& Entity::set_visibility_layers(std::uint32_t layers) {
    static_assert(all_visibility_layers == all_layers);
    Internals::world(*this).set_visibility_layers(index_,
                                                  checked_number(layers, "the visibility layers", 1, all_layers));
    return *this;
}

bool Entity::casts_shadows() const {
    return Internals::world(*this)[index_].casts_shadows;
}

Entity& Entity::set_casts_shadows(bool casts) {
    Internals::world(*this).set_casts_shadows(index_, casts);
    return *this;
}

}  // namespace oriel::inline v1
