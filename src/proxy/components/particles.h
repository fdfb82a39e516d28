// An emitter of particles, as a scene file holds it and as the renderer gets it.
#pragma once

#include <optional>

#include "base/fields.h"

namespace oriel {

enum class EmitterShape { point, sphere, box, disc };
enum class ParticleBlending { alpha, additive };
enum class ParticleSpace { emitter, world };
enum class CollisionResponse { bounce, die };

struct ParticleCollision {
    CollisionResponse response = CollisionResponse::bounce;
    float restitution = 0.4f;
    float friction = 0.3f;

    bool operator==(const ParticleCollision&) const = default;

    static Fields fields() {
        using Self = ParticleCollision;
        return {field<&Self::response>("response", "What a particle does when it meets a surface")
                    .one_of({"bounce", "die"}),
                field<&Self::restitution>("restitution", "The share of its speed toward a surface that a bounce keeps")
                    .range(0, 1),
                field<&Self::friction>("friction", "Coulomb's coefficient of friction, in bounces and in sliding")
                    .range(0, 100)};
    }
};

/// Where an emitter stood at one time, in the world.
struct EmitterPose {
    double time = 0;
    dvec3 position{0};
    dvec4 rotation{0, 0, 0, 1};
    dvec3 scale{1};

    bool operator==(const EmitterPose&) const = default;

    static Fields fields() {
        using Self = EmitterPose;
        return {field<&Self::time>("time", "When the emitter stood here, by the scene's clock")
                    .range(-1e9, 1e9)
                    .in("seconds"),
                field<&Self::position>("position", "The emitter's position then, in the world").in("metres"),
                field<&Self::rotation>("rotation", "Its rotation then, as a unit quaternion").in("x, y, z, w"),
                field<&Self::scale>("scale", "Its scale then")};
    }
};

struct ParticleBurst {
    double time = 0;
    uint count = 100;
    std::optional<double> every;

    bool operator==(const ParticleBurst&) const = default;

    static Fields fields() {
        using Self = ParticleBurst;
        return {
            field<&Self::time>("time", "When the burst happens, by the scene's clock").range(-1e9, 1e9).in("seconds"),
            field<&Self::count>("count", "The number of particles that are born at once"),
            field<&Self::every>("every", "The interval at which the burst repeats. Default: it happens once")
                .range(1e-3, 1e9)
                .in("seconds")};
    }
};

struct ParticleStage {
    float at = 0;
    float size = 1;
    vec4 color{1};

    bool operator==(const ParticleStage&) const = default;

    static Fields fields() {
        using Self = ParticleStage;
        return {field<&Self::at>("at", "The share of a particle's life that has passed at this stage").range(0, 1),
                field<&Self::size>("size", "Multiplies a particle's size at this stage").range(0, 1e6),
                field<&Self::color>("color", "Multiplies a particle's colour and alpha at this stage").range(0, 1)};
    }
};

struct ParticlesComponent {
    EmitterShape shape = EmitterShape::point;
    vec3 extent{1};
    double rate = 100;
    std::optional<double> start;
    std::optional<double> stop;
    std::vector<ParticleBurst> bursts;
    uint seed = 0;
    vec2 lifetime{2};
    vec2 speed{1};
    float spread = 20;
    vec3 gravity{0};
    float drag = 0;
    vec3 wind{0};
    float turbulence = 0;
    float turbulence_size = 1;
    ParticleSpace space = ParticleSpace::emitter;
    float inherit_velocity = 0;
    std::vector<EmitterPose> past;
    std::optional<ParticleCollision> collision;
    vec2 size{0.1f};
    vec4 color{1};
    float intensity = 1;
    std::vector<ParticleStage> life;
    bool lit = false;
    ParticleBlending blending = ParticleBlending::alpha;
    std::string texture;
    uvec2 frames{1};
    float softness = 0.5f;
    float raggedness = 0;
    float depth_fade = 0.5f;
    float turn = 0;
    float spin = 0;
    float stretch = 0;

    bool operator==(const ParticlesComponent&) const = default;

    /// True if the particles stay where they were born when the emitter moves on.
    bool leaves_trail() const { return space == ParticleSpace::world || collision; }

    static Fields fields() {
        using Self = ParticlesComponent;
        return {
            field<&Self::shape>("shape", "The shape in which particles are born. A disc lies across the entity's +Y")
                .one_of({"point", "sphere", "box", "disc"}),
            field<&Self::extent>("extent", "The sides of the box around the emitter's shape")
                .range(0, 1e6)
                .in("metres"),
            field<&Self::rate>("rate", "The number of particles that are born steadily").range(0, 1e9).in("a second"),
            field<&Self::start>("start", "When steady births begin. Default: they have always been going on")
                .range(-1e9, 1e9)
                .in("seconds"),
            field<&Self::stop>("stop", "When steady births end. Default: never").range(-1e9, 1e9).in("seconds"),
            field<&Self::bursts>("bursts", "Bursts, in which many particles are born at once"),
            field<&Self::seed>("seed", "Picks all that is random about the particles"),
            field<&Self::lifetime>("lifetime", "The shortest and the longest life of a particle")
                .range(1e-3, 1e4)
                .in("seconds"),
            field<&Self::speed>("speed", "The lowest and the highest speed of a particle at birth")
                .range(0, 1e6)
                .in("metres a second"),
            field<&Self::spread>("spread", "The largest angle between a new particle's direction and the entity's +Y")
                .range(0, 180)
                .in("degrees"),
            field<&Self::gravity>("gravity", "A steady acceleration of the particles, in the world's axes")
                .range(-1e6, 1e6)
                .in("metres a second squared"),
            field<&Self::drag>("drag", "How fast a particle's velocity approaches the wind's")
                .range(0, 1e3)
                .in("a second"),
            field<&Self::wind>("wind", "The wind's velocity in the world's axes. It acts on particles through `drag`")
                .range(-1e6, 1e6)
                .in("metres a second"),
            field<&Self::turbulence>("turbulence", "How far eddies carry particles off their paths")
                .range(0, 1e6)
                .in("metres"),
            field<&Self::turbulence_size>("turbulence_size", "The size of the largest eddies")
                .range(1e-4, 1e6)
                .in("metres"),
            field<&Self::space>(
                "space", "Whether a moving emitter carries its particles along, or leaves them in the world as a trail")
                .one_of({"emitter", "world"}),
            field<&Self::inherit_velocity>(
                "inherit_velocity", "The share of the emitter's velocity that a particle of a trail is born with")
                .range(0, 1),
            field<&Self::past>("past",
                               "Where the emitter of a trail has been, in any order. Default: where real-time "
                               "frames have shown it"),
            field<&Self::collision>("collision",
                                    "Makes the particles collide with meshes and terrain, and stay in the world. "
                                    "Default: they pass through"),
            field<&Self::size>("size", "The smallest and the largest width of a particle").range(0, 1e6).in("metres"),
            field<&Self::color>("color", "The particles' linear colour, and alpha").range(0, 1),
            field<&Self::intensity>("intensity", "Multiplies the light that the particles show").range(0, 1e9),
            field<&Self::life>(
                "life",
                "Up to 8 stages of a particle's life, in order, between which its size and colour are interpolated"),
            field<&Self::lit>("lit", "Whether the particles scatter the lights and the sky, or shine by themselves"),
            field<&Self::blending>("blending", "Whether the particles hide what is behind them, or only add light")
                .one_of({"alpha", "additive"}),
            field<&Self::texture>("texture", "An sRGB image with alpha that each particle shows. Default: a round spot")
                .file(),
            field<&Self::frames>("frames",
                                 "The grid of pictures in the texture, which play once over a particle's life")
                .range(1, 64)
                .in("columns and rows"),
            field<&Self::softness>("softness", "The share of the round spot's radius over which it fades").range(0, 1),
            field<&Self::raggedness>("raggedness", "Breaks the round spot up into a puff of smoke").range(0, 1),
            field<&Self::depth_fade>("depth_fade", "The distance in front of a surface within which particles fade out")
                .range(0, 100)
                .in("their sizes"),
            field<&Self::turn>("turn", "The largest angle by which a particle is turned at birth, either way")
                .range(0, 180)
                .in("degrees"),
            field<&Self::spin>("spin", "The fastest that a particle turns, either way")
                .range(0, 1e5)
                .in("degrees a second"),
            field<&Self::stretch>(
                "stretch", "Draws each particle as a streak, as long as the distance that it travels in this time")
                .range(0, 100)
                .in("seconds")};
    }
};

}  // namespace oriel
