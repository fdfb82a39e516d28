#include "cli/sun.h"

#include <cmath>

#include "cli/report.h"

namespace oriel::cli {

std::optional<Entity> find_sun(const Scene& scene) {
    std::optional<Entity> sun;
    float brightest = 0;
    for (const Entity& entity : entities_of(scene)) {
        const std::optional<Light> light = entity.light();
        if (!light || light->type != LightType::directional || !entity.visible()) continue;
        const float strength = light->intensity * (light->color.r + light->color.g + light->color.b);
        if (strength <= brightest) continue;
        brightest = strength;
        sun = entity;
    }
    return sun;
}

void place_sun(Scene& scene, double elevation, double bearing) {
    constexpr float lux = 4;  // as bright as the studio
    constexpr double degree = std::numbers::pi / 180;
    std::optional<Entity> sun = find_sun(scene);
    if (!sun) sun = scene.create("sun").set_light(Light{.type = LightType::directional, .intensity = lux});
    const double level = std::cos(elevation * degree);
    const double east = level * std::sin(bearing * degree);
    const double north = level * std::cos(bearing * degree);
    const double height = std::sin(elevation * degree);
    const Vec3 place = scene.up().z > 0 ? Vec3{east, north, height} : Vec3{east, height, -north};
    sun->set_parent({}).set_transform({.position = place}).look_at({0, 0, 0});
}

}  // namespace oriel::cli
