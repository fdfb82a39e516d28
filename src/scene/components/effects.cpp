#include "scene/components/effects.h"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <utility>

#include "base/error.h"
#include "scene/assets/shared_files.h"
#include "scene/assets/texture_files.h"
#include "scene/components/overlay/load_overlays.h"

namespace oriel::scene {
namespace {

/// Of one emitter.
constexpr double max_live_particles = 1 << 24;
constexpr double max_live_bursts = 4096;
constexpr size_t max_stages = 8;

double repeats_alive(const ParticlesComponent& emitter, const ParticleBurst& burst) {
    return burst.every ? std::ceil(double(emitter.lifetime.y) / *burst.every) : 1;
}

void check_population(const ParticlesComponent& emitter, const std::string& place) {
    double bursts = 0;
    for (const ParticleBurst& burst : emitter.bursts) bursts += repeats_alive(emitter, burst);
    if (const double particles = most_alive(emitter); particles > max_live_particles) {
        fail("{} may have {:.0f} alive at once, over the limit of {:.0f}; lower its rate, bursts or lifetime", place,
             particles, max_live_particles);
    }
    if (bursts > max_live_bursts) {
        fail("{}/bursts may have {:.0f} alive at once, over the limit of {:.0f}; use a rate", place, bursts,
             max_live_bursts);
    }
}

void check_emitter(const ParticlesComponent& emitter, const std::string& place) {
    for (const auto& [name, range] : {std::pair("lifetime", emitter.lifetime), std::pair("speed", emitter.speed),
                                      std::pair("size", emitter.size)}) {
        if (range.x > range.y) fail("{}/{} must have the least first, not {} before {}", place, name, range.x, range.y);
    }
    if (emitter.start && emitter.stop && *emitter.stop < *emitter.start) fail("{}/stop lies before its start", place);
    if (emitter.life.size() > max_stages) {
        fail("{}/life has {} stages, over the limit of {}", place, emitter.life.size(), max_stages);
    }
    if (!std::ranges::is_sorted(emitter.life, {}, &ParticleStage::at)) {
        fail("{}/life must have its stages in the order of their \"at\"", place);
    }
    check_population(emitter, place);
}

/// Keeps the texture that `effects` holds, if that is of the same file.
void load_particle_texture(Effects& effects, const std::string& place, const std::filesystem::path& confine_to) {
    const std::string file = effects.particles ? effects.particles->texture : "";
    if (std::exchange(effects.particle_texture_file, file) == file) return;
    effects.particle_texture = nullptr;
    if (file.empty()) return;
    try {
        effects.particle_texture = shared_blended_image(file, confine_to);
    } catch (const Error& error) {
        fail("{}/texture: {}", place, error.what());
    }
}

Box water_bounds(const WaterComponent& water, const dmat4& world_from_entity) {
    constexpr double sea_metres = 40;  // the part of a sea that stands for it
    const dvec2 half = water.size.value_or(dvec2(sea_metres)) / 2.0;
    Box box = transformed({{-half.x, 0, -half.y}, {half.x, 0, half.y}}, world_from_entity);
    box.max.y = box.min.y = world_from_entity[3].y;
    if (water.size) box.min.y -= water.depth.value_or(std::min(half.x, half.y)) * glm::length(world_from_entity[1]);
    return box;
}

/// Around the paths of the fastest and the slowest particles, along the cone's axis and its rim.
Box particle_bounds(const ParticlesComponent& emitter, const dmat4& world_from_entity) {
    const dvec3 half = emitter.shape == EmitterShape::point ? dvec3(0) : dvec3(emitter.extent) / 2.0;
    const dvec3 flat(1, emitter.shape == EmitterShape::disc ? 0 : 1, 1);
    const Box births = transformed({-half * flat, half * flat}, world_from_entity);
    const double spread = glm::radians(double(emitter.spread));
    const double wide = std::sin(std::min(spread, glm::radians(90.0)));
    Box cone{{-wide, std::cos(spread), -wide}, {wide, 1, wide}};
    dmat4 turn(1);
    for (int axis = 0; axis < 3; ++axis) {
        turn[axis] = world_from_entity[axis] / std::max(glm::length(world_from_entity[axis]), 1e-30);
    }
    cone = transformed(cone, turn);

    constexpr int moments = 16;
    Box paths;
    for (int moment = 0; moment <= moments; ++moment) {
        const double age = double(emitter.lifetime.y) * moment / moments;
        const double drag = std::max(double(emitter.drag), 1e-4 / emitter.lifetime.y);
        const double coasted = -std::expm1(-drag * age) / drag;
        const dvec3 drift = (dvec3(emitter.gravity) / drag + dvec3(emitter.wind)) * (age - coasted);
        for (const double speed : {emitter.speed.x, emitter.speed.y}) {
            paths.add({drift + cone.min * (speed * coasted), drift + cone.max * (speed * coasted)});
        }
    }
    double largest = emitter.life.empty() ? 1 : 0;
    for (const ParticleStage& stage : emitter.life) largest = std::max(largest, double(stage.size));
    const double margin = largest * emitter.size.y / 2 + emitter.turbulence;
    return {births.min + paths.min - margin, births.max + paths.max + margin};
}

}  // namespace

double most_alive(const ParticlesComponent& emitter) {
    const double lifetime = emitter.lifetime.y;
    const double span = emitter.start && emitter.stop ? *emitter.stop - *emitter.start : lifetime;
    double particles = emitter.rate * std::min(span, lifetime);
    for (const ParticleBurst& burst : emitter.bursts) particles += repeats_alive(emitter, burst) * burst.count;
    return particles;
}

std::shared_ptr<const Effects> load_effects(Effects effects, const std::string& place,
                                            const std::filesystem::path& folder,
                                            const std::filesystem::path& confine_to) {
    const FieldTable& table = table_of<Effects>();
    if (std::ranges::all_of(table.fields, [&](const Field& field) { return field.items(&effects).empty(); })) {
        return nullptr;
    }
    resolve_files(table, &effects, folder, confine_to);
    if (effects.particles) check_emitter(*effects.particles, place + "/particles");
    load_particle_texture(effects, place + "/particles", confine_to);
    load_overlays(effects, place, confine_to);
    return std::make_shared<const Effects>(std::move(effects));
}

Box effect_bounds(const Effects& effects, const dmat4& world_from_entity) {
    Box box = overlay_bounds(effects, world_from_entity);
    if (effects.water) box.add(water_bounds(*effects.water, world_from_entity));
    if (effects.particles) box.add(particle_bounds(*effects.particles, world_from_entity));
    return box;
}

}  // namespace oriel::scene
