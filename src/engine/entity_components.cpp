// What an entity carries: geometry, a light, a camera, effects and users' components.
#include <algorithm>

#include "base/field_io.h"
#include "base/spelling.h"
#include "engine/checks.h"
#include "scene/components/effects.h"
#include "scene/io/user_tables.h"

namespace oriel::inline v1 {
namespace {

std::shared_ptr<const scene::MaterialAsset> asset_or_null(const std::optional<Material>& material) {
    return material ? Internals::asset(*material) : nullptr;
}

LightData checked_light(const Light& light) {
    constexpr float right_angle = std::numbers::pi_v<float> / 2;
    const float outer = checked_number(light.outer_cone_radians, "the light's outer cone", 1e-6, right_angle);
    return {.type = light.type,
            .color = checked_color(light.color, "the light's color", 1),
            .intensity = checked_number(light.intensity, "the light's intensity", 0, 1e12),
            .range = checked_number(light.range, "the light's range", 0, 1e9),
            .inner_cone_radians = checked_number(light.inner_cone_radians, "the light's inner cone", 0,
                                                 light.type == LightType::spot ? outer : right_angle),
            .outer_cone_radians = outer,
            .casts_shadows = light.casts_shadows};
}

Lens checked_lens(const Camera& camera) {
    if (camera.field_of_view) fail("an entity's camera is symmetric; set field_of_view on the view's camera instead");
    if (camera.distortion != Distortion{})
        fail("an entity's camera is a pinhole; set distortion on the view's camera instead");
    Lens lens{
        .orthographic = camera.projection == Projection::orthographic,
        .vertical_fov_radians = checked_number(camera.vertical_fov_radians, "the camera's field of view", 1e-9, 3.124),
        .height = checked_number(camera.height, "the camera's height", 1e-30, 1e12),
        .near = 0};
    if (camera.near_plane) lens.near = checked_number(*camera.near_plane, "the camera's near plane", 1e-30, 1e12);
    if (camera.far_plane) lens.far = checked_number(*camera.far_plane, "the camera's far plane", 1e-30, 1e15);
    if (camera.aspect_ratio)
        lens.aspect_ratio = checked_number(*camera.aspect_ratio, "the camera's aspect ratio", 1e-6, 1e6);
    if (lens.far <= lens.near)
        fail("the camera's far plane, {}, must be beyond its near plane, {}", lens.far, lens.near);
    return lens;
}

/// The field of Effects with this name, or null for a user's component. Throws if it is neither.
const Field* find_effect(std::string_view name) {
    std::vector<std::string> names;
    for (const FieldTable* table : {&table_of<Effects>(), &scene::user_components()}) {
        for (const Field& field : table->fields) {
            if (field.name == name) return table == &table_of<Effects>() ? &field : nullptr;
            names.emplace_back(field.name);
        }
    }
    fail("\"{}\" is an unknown component, unless register_component declares it; {}", name, suggest(name, names));
}

UserValues& components_of(scene::World& world, uint entity) {
    std::unique_ptr<UserValues>& components = world.extras(entity).components;
    if (!components) components = std::make_unique<UserValues>();
    return *components;
}

}  // namespace

const Effects& effects_of(const scene::World& world, uint entity) {
    static const Effects none;
    const scene::Extras* extras = world[entity].extras.get();
    return extras && extras->effects ? *extras->effects : none;
}

void change_effects(scene::World& world, uint entity, const std::function<void(Effects&)>& change) {
    Effects effects = effects_of(world, entity);
    change(effects);
    world.set_effects(entity,
                      scene::load_effects(std::move(effects), world.label(entity) + ": ", {}, world.confine_to));
}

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

Entity& Entity::remove_geometry() {
    Internals::world(*this).set_mesh_renderer(index_, std::nullopt);
    return *this;
}

Entity& Entity::set_copies(const std::vector<Transform>& copies) {
    scene::World& world = Internals::world(*this);
    mesh_renderer_of(world, index_);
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

bool Entity::casts_shadows() const {
    return Internals::world(*this)[index_].casts_shadows;
}

Entity& Entity::set_casts_shadows(bool casts) {
    Internals::world(*this).set_casts_shadows(index_, casts);
    return *this;
}

std::optional<Light> Entity::light() const {
    const scene::Extras* extras = Internals::world(*this)[index_].extras.get();
    if (!extras || !extras->light) return std::nullopt;
    const LightData& light = *extras->light;
    return Light{light.type,         to_color(light.color),    light.intensity,
                 light.range,        light.inner_cone_radians, light.outer_cone_radians,
                 light.casts_shadows};
}

Entity& Entity::set_light(const std::optional<Light>& light) {
    Internals::world(*this).set_light(index_, light ? std::optional(checked_light(*light)) : std::nullopt);
    return *this;
}

std::vector<Entity> Entity::touching_lights() const {
    return Internals::entities(anchor_, scene::lights_touching(*Settled(Internals::world(*this)), index_));
}

std::vector<Entity> Entity::lit_entities() const {
    return Internals::entities(anchor_, scene::entities_lit_by(*Settled(Internals::world(*this)), index_));
}

std::optional<Camera> Entity::camera() const {
    const Settled world(Internals::world(*this));
    const scene::Node& node = (*world)[index_];
    if (!node.extras || !node.extras->camera) return std::nullopt;
    return to_public(scene::place_camera(*node.extras->camera, node.world_from_entity()));
}

Entity& Entity::set_camera(const std::optional<Camera>& camera) {
    Internals::world(*this).set_camera(index_, camera ? std::optional(checked_lens(*camera)) : std::nullopt);
    return *this;
}

Entity& Entity::add_component(std::string_view name) {
    scene::World& world = Internals::world(*this);
    if (const Field* effect = find_effect(name)) {
        change_effects(world, index_, [&](Effects& effects) { effect->open(&effects); });
    } else {
        components_of(world, index_).try_emplace(std::string(name));
    }
    return *this;
}

bool Entity::has_component(std::string_view name) const {
    const scene::World& world = Internals::world(*this);
    if (const Field* effect = find_effect(name)) return !effect->items(&effects_of(world, index_)).empty();
    const scene::Extras* extras = world[index_].extras.get();
    return extras && extras->components && extras->components->contains(name);
}

Entity& Entity::remove_component(std::string_view name) {
    if (!has_component(name)) return *this;
    scene::World& world = Internals::world(*this);
    if (const Field* effect = find_effect(name)) {
        change_effects(world, index_, [&](Effects& effects) { effect->clear(&effects); });
    } else {
        components_of(world, index_).erase(std::string(name));
    }
    return *this;
}

Entity& Entity::set(std::string_view path, std::string_view value) {
    scene::World& world = Internals::world(*this);
    if (find_effect(path.substr(0, path.find('.'))) != nullptr) {
        change_effects(world, index_, [&](Effects& effects) { set_field(table_of<Effects>(), &effects, path, value); });
    } else {
        set_field(scene::user_components(), &components_of(world, index_), path, value);
    }
    return *this;
}

Entity& Entity::set_number(std::string_view path, double value) {
    return set(path, fmt::format("{}", value));
}

std::string Entity::get(std::string_view path) const {
    const scene::World& world = Internals::world(*this);
    const std::string_view name = path.substr(0, path.find('.'));
    if (!has_component(name)) fail("{} has no component \"{}\"", world.label(index_), name);
    if (find_effect(name) != nullptr) return get_field(table_of<Effects>(), &effects_of(world, index_), path);
    return get_field(scene::user_components(), world[index_].extras->components.get(), path);
}

}  // namespace oriel::inline v1
