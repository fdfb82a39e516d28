#include "scene/components/particles.h"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <utility>

#include "asset/input_limits.h"
#include "scene/assets/shared_files.h"
#include "scene/components/define_component.h"
#include "scene/io/load_materials.h"
#include "scene/world/transform.h"

namespace oriel::scene::component {
namespace {

constexpr ComponentPreset particle_presets[] = {
    {"Effect", "particles", R"({"position": [0, 0.2, 0], "particles": {"start": -10}})"}};

// The limits of one emitter.
constexpr double max_live_particles = 1 << 24;
constexpr double max_live_bursts = 4096;
constexpr size_t max_stages = 8;
constexpr size_t max_past_poses = 4096;
/// A still follows each colliding particle from its birth.
constexpr float max_colliding_seconds = 120;

double repeats_alive(const ParticlesComponent& emitter, const ParticleBurst& burst) {
    return burst.every ? std::ceil(double(emitter.lifetime.y) / *burst.every) : 1;
}

/// How many particles an emitter may have alive at once.
double most_alive(const ParticlesComponent& emitter) {
    const double lifetime = emitter.lifetime.y;
    const double span = emitter.start && emitter.stop ? *emitter.stop - *emitter.start : lifetime;
    double particles = emitter.rate * std::min(span, lifetime);
    for (const ParticleBurst& burst : emitter.bursts) particles += repeats_alive(emitter, burst) * burst.count;
    return particles;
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

void check_past(const std::vector<EmitterPose>& past, const std::string& place) {
    if (past.size() > max_past_poses) {
        fail("{}/past has {} poses, over the limit of {}", place, past.size(), max_past_poses);
    }
    for (size_t index = 0; index < past.size(); ++index) {
        checked_quaternion(past[index].rotation, fmt::format("{}/past/{}/rotation", place, index));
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
    if (emitter.collision && emitter.lifetime.y > max_colliding_seconds) {
        fail("{}/lifetime is up to {} s, but particles that collide may live up to {} s", place, emitter.lifetime.y,
             max_colliding_seconds);
    }
    check_past(emitter.past, place);
    check_population(emitter, place);
}

}  // namespace

constinit const ComponentType Particles::component_type =
    define_component<Particles>({.key = "particles",
                                 .help = "An emitter of particles",
                                 .limit = {.things = "particles", .most = limits::particles},
                                 .editor = {.icon = "emitter", .presets = particle_presets}});

Particles Particles::load(Entry entry, const ComponentSource& source, const Particles* earlier) {
    check_emitter(entry, source.place);
    Particles particles{std::move(entry)};
    if (earlier != nullptr && earlier->texture == particles.texture) {
        particles.image = earlier->image;
    } else if (!particles.texture.empty()) {
        particles.image = referred_from(source.place + "/texture",
                                        [&] { return shared_blended_image(particles.texture, source.confine_to); });
    }
    return particles;
}

double Particles::count(const Entry& entry) {
    // One emitter has a lower limit of its own, with a better message.
    return std::min(most_alive(entry), limits::particles / 2);
}

Box Particles::bounds(const dmat4& world_from_entity) const {
    const ParticlesComponent& emitter = *this;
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

}  // namespace oriel::scene::component
