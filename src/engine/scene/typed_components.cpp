// The typed accessors of an entity's components: conversions between the public structs and the scene's.
#include <memory>
#include <numbers>
#include <optional>
#include <utility>

#include "engine/checks.h"
#include "scene/assets/texture_files.h"
#include "scene/components/camera.h"
#include "scene/components/decal.h"
#include "scene/components/light.h"
#include "scene/components/probe.h"
#include "scene/components/spline.h"

namespace oriel::inline v1 {

namespace component = scene::component;

namespace {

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
            .casts_shadows = light.casts_shadows,
            .radius = checked_number(light.radius, "the light's radius", 0, 1e9),
            .angle_radians = checked_number(light.angle_radians, "the light's angle_radians", 0, right_angle),
            .size = {checked_number(light.size[0], "the light's width", 1e-6, 1e9),
                     checked_number(light.size[1], "the light's height", 1e-6, 1e9)},
            .visibility_mask = light.visibility_mask & all_layers};
}

Lens checked_lens(const Camera& camera) {
    if (camera.field_of_view) fail("an entity's camera is symmetric; set field_of_view on the view's camera instead");
    if (camera.distortion != Distortion{} || camera.lidar)
        fail("an entity's camera is a pinhole; set distortion or a lidar on the view's camera instead");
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

component::Camera checked_camera(const Camera& camera) {
    component::Camera checked{checked_lens(camera), camera.visibility_mask & all_layers, post_materials_of(camera)};
    for (PostMaterialEntry& material : checked.post_materials)
        scene::resolve_files(table_of<PostMaterialEntry>(), &material, std::filesystem::current_path(), {});
    return checked;
}

vec3 checked_extent(const Vec3& vector, std::string_view name, double low) {
    for (const double part : {vector.x, vector.y, vector.z}) checked_number(part, name, low, 1e9);
    return to_vector(vector);
}

ProbeData checked_probe(const ReflectionProbe& probe) {
    return {checked_extent(probe.size, "the probe's size", 1e-30),
            checked_extent(probe.capture_offset, "the probe's capture_offset", -1e9),
            checked_number(probe.blend_distance, "the probe's blend_distance", 0, 1e9),
            checked_number(probe.intensity, "the probe's intensity", 0, 1e9), probe.box_projection};
}

component::Decal checked_decal(const Decal& decal) {
    const std::shared_ptr<const scene::MaterialAsset> material = Internals::asset(decal.material);
    if (material->instance().graph) fail("a decal's material cannot be a graph");
    const float end =
        checked_number(decal.fade_end_radians, "the decal's fade_end_radians", 0, std::numbers::pi_v<float>);
    return {{.size = checked_extent(decal.size, "the decal's size", 1e-30),
             .order = decal.order,
             .opacities = checked_color({decal.color_opacity, decal.normal_opacity, decal.roughness_opacity},
                                        "an opacity of the decal", 1),
             .fade_radians = {checked_number(decal.fade_start_radians, "the decal's fade_start_radians", 0, end), end}},
            material};
}

/// Gives an entity the component that `check` makes of a public value, or without a value, removes the component.
template <class C, class Public, class Check>
void set_or_remove(const Entity& entity, const std::optional<Public>& value, const Check& check) {
    scene::World& world = Internals::world(entity);
    world.set_component(Internals::index(entity), C::component_type,
                        value ? std::make_shared<const C>(C{check(*value)}) : nullptr);
}

}  // namespace

std::optional<Light> Entity::light() const {
    const auto* light = Internals::world(*this)[index_].get<component::Light>();
    if (light == nullptr) return std::nullopt;
    return Light{light->type,
                 to_color(light->color),
                 light->intensity,
                 light->range,
                 light->inner_cone_radians,
                 light->outer_cone_radians,
                 light->casts_shadows,
                 light->radius,
                 light->angle_radians,
                 {light->size.x, light->size.y},
                 light->visibility_mask};
}

Entity& Entity::set_light(const std::optional<Light>& light) {
    set_or_remove<component::Light>(*this, light, checked_light);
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
    if (!(*world)[index_].get<component::Camera>()) return std::nullopt;
    return to_public(scene::camera_of(*world, index_));
}

std::vector<CurvePoint> Entity::curve() const {
    const Settled world(Internals::world(*this));
    const scene::Node& node = (*world)[index_];
    const auto* spline = node.get<component::Spline>();
    if (spline == nullptr) return {};
    const Curve curve(*spline, node.world_from_entity());
    std::vector<CurvePoint> points;
    for (const auto& [position, half_width] : curve.vertices()) points.push_back({to_public(position), 2 * half_width});
    return points;
}

Entity& Entity::set_camera(const std::optional<Camera>& camera) {
    set_or_remove<component::Camera>(*this, camera, checked_camera);
    return *this;
}

std::optional<ReflectionProbe> Entity::probe() const {
    const auto* probe = Internals::world(*this)[index_].get<component::Probe>();
    if (probe == nullptr) return std::nullopt;
    return ReflectionProbe{to_public(dvec3(probe->size)), to_public(dvec3(probe->capture_offset)),
                           probe->blend_distance, probe->intensity, probe->box_projection};
}

Entity& Entity::set_probe(const std::optional<ReflectionProbe>& probe) {
    set_or_remove<component::Probe>(*this, probe, checked_probe);
    return *this;
}

Entity& Entity::bake_probe() {
    scene::World& world = Internals::world(*this);
    if (!probe()) fail("{} has no probe; give it one first", world.label(index_));
    world.restamp_component(index_, component::Probe::component_type);
    return *this;
}

void Scene::bake_probes() {
    scene::World& world = Internals::state(*this)->world;
    for (const uint entity : world.holders<component::Probe>()) {
        world.restamp_component(entity, component::Probe::component_type);
    }
}

std::optional<Decal> Entity::decal() const {
    const auto* held = Internals::world(*this)[index_].get<component::Decal>();
    if (held == nullptr) return std::nullopt;
    const auto& [decal, material] = *held;
    return Decal{Internals::wrap<Material>(std::const_pointer_cast<scene::MaterialAsset>(material)),
                 to_public(dvec3(decal.size)),
                 decal.order,
                 decal.opacities.x,
                 decal.opacities.y,
                 decal.opacities.z,
                 decal.fade_radians.x,
                 decal.fade_radians.y};
}

Entity& Entity::set_decal(const std::optional<Decal>& decal) {
    set_or_remove<component::Decal>(*this, decal, checked_decal);
    return *this;
}

}  // namespace oriel::inline v1
