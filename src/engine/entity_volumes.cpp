// An entity's probe and decal.
#include "engine/checks.h"

namespace oriel::inline v1 {
namespace {

vec3 checked_parts(const Vec3& vector, std::string_view name, double low) {
    for (const double part : {vector.x, vector.y, vector.z}) checked_number(part, name, low, 1e9);
    return to_vector(vector);
}

ProbeData checked_probe(const ReflectionProbe& probe) {
    return {checked_parts(probe.size, "the probe's size", 1e-30),
            checked_parts(probe.capture_offset, "the probe's capture_offset", -1e9),
            checked_number(probe.blend_distance, "the probe's blend_distance", 0, 1e9),
            checked_number(probe.intensity, "the probe's intensity", 0, 1e9), probe.box_projection};
}

scene::Projector checked_decal(const Decal& decal) {
    const std::shared_ptr<const scene::MaterialAsset> material = Internals::asset(decal.material);
    if (material->instance().graph) fail("a decal's material cannot be a graph");
    const float end =
        checked_number(decal.fade_end_radians, "the decal's fade_end_radians", 0, std::numbers::pi_v<float>);
    return {{.size = checked_parts(decal.size, "the decal's size", 1e-30),
             .order = decal.order,
             .opacities = checked_color({decal.color_opacity, decal.normal_opacity, decal.roughness_opacity},
                                        "an opacity of the decal", 1),
             .fade_radians = {checked_number(decal.fade_start_radians, "the decal's fade_start_radians", 0, end), end}},
            material};
}

}  // namespace

std::optional<ReflectionProbe> Entity::probe() const {
    const scene::Extras* extras = Internals::world(*this)[index_].extras.get();
    if (!extras || !extras->probe) return std::nullopt;
    const auto& [size, capture_offset, blend_distance, intensity, box_projection] = extras->probe->data;
    return ReflectionProbe{to_public(dvec3(size)), to_public(dvec3(capture_offset)), blend_distance, intensity,
                           box_projection};
}

Entity& Entity::set_probe(const std::optional<ReflectionProbe>& probe) {
    Internals::world(*this).set_probe(index_, probe ? std::optional(checked_probe(*probe)) : std::nullopt);
    return *this;
}

Entity& Entity::bake_probe() {
    scene::World& world = Internals::world(*this);
    if (!probe()) fail("{} has no probe; give it one first", world.label(index_));
    world.bake_probe(index_);
    return *this;
}

void Scene::bake_probes() {
    scene::World& world = Internals::state(*this)->world;
    for (uint entity = 0; entity < world.end(); ++entity) {
        if (world[entity].extras && world[entity].extras->probe) world.bake_probe(entity);
    }
}

std::optional<Decal> Entity::decal() const {
    const scene::Extras* extras = Internals::world(*this)[index_].extras.get();
    if (!extras || !extras->decal) return std::nullopt;
    const auto& [decal, material] = *extras->decal;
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
    Internals::world(*this).set_decal(index_, decal ? std::optional(checked_decal(*decal)) : std::nullopt);
    return *this;
}

}  // namespace oriel::inline v1
