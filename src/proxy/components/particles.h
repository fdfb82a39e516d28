// An emitter of particles, as a scene file holds it and as the renderer gets it.
#pragma once

#include <optional>

#include "base/fields.h"

namespace oriel {

enum class EmitterShape { point, sphere, box, disc };
enum class ParticleBlending { alpha, additive };

struct ParticleBurst {
    double time = 0;
    uint count = 100;
    std::optional<double> every;

    bool operator==(const ParticleBurst&) const = default;

    static Fields fields() {
        using Self = ParticleBurst;
        return {field<&Self::time>("time", "By the scene's clock").range(-1e9, 1e9).in("seconds"),
                field<&Self::count>("count", "The particles that are born at once"),
                field<&Self::every>("every", "If given, it repeats after this").range(1e-3, 1e9).in("seconds")};
    }
};

struct ParticleStage {
    float at = 0;
    float size = 1;
    vec4 color{1};

    bool operator==(const ParticleStage&) const = default;

    static Fields fields() {
        using Self = ParticleStage;
        return {field<&Self::at>("at", "The share of its life that has passed").range(0, 1),
                field<&Self::size>("size", "Multiplies its size").range(0, 1e6),
                field<&Self::color>("color", "Multiplies its colour and alpha").range(0, 1)};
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

    static Fields fields() {
        using Self = ParticlesComponent;
        return {
            field<&Self::shape>("shape", "What they are born in; a disc lies across the entity's +Y")
                .one_of({"point", "sphere", "box", "disc"}),
            field<&Self::extent>("extent", "The sides of the box around that shape").range(0, 1e6).in("metres"),
            field<&Self::rate>("rate", "Of steady births").range(0, 1e9).in("a second"),
            field<&Self::start>("start", "When those begin; if absent, they always have been")
                .range(-1e9, 1e9)
                .in("seconds"),
            field<&Self::stop>("stop", "When they end; if absent, never").range(-1e9, 1e9).in("seconds"),
            field<&Self::bursts>("bursts", "Births of many at once"),
            field<&Self::seed>("seed", "Picks all that is random"),
            field<&Self::lifetime>("lifetime", "The least and the most").range(1e-3, 1e4).in("seconds"),
            field<&Self::speed>("speed", "At birth: the least and the most").range(0, 1e6).in("metres a second"),
            field<&Self::spread>("spread", "They leave in a cone, up to this far from the entity's +Y")
                .range(0, 180)
                .in("degrees"),
            field<&Self::gravity>("gravity", "A steady acceleration, in the world's axes")
                .range(-1e6, 1e6)
                .in("metres a second squared"),
            field<&Self::drag>("drag", "How fast their velocity nears the wind's").range(0, 1e3).in("a second"),
            field<&Self::wind>("wind", "In the world's axes; it acts through drag")
                .range(-1e6, 1e6)
                .in("metres a second"),
            field<&Self::turbulence>("turbulence", "How far eddies carry them off their paths")
                .range(0, 1e6)
                .in("metres"),
            field<&Self::turbulence_size>("turbulence_size", "Of the largest eddies").range(1e-4, 1e6).in("metres"),
            field<&Self::size>("size", "Across: the least and the most").range(0, 1e6).in("metres"),
            field<&Self::color>("color", "Linear colour, and alpha").range(0, 1),
            field<&Self::intensity>("intensity", "Multiplies the light that they show").range(0, 1e9),
            field<&Self::life>("life", "Up to 8 stages in order, between which size and colour are interpolated"),
            field<&Self::lit>("lit", "Whether they scatter the lights and the sky, or shine by themselves"),
            field<&Self::blending>("blending", "Whether they hide what is behind, or only add light")
                .one_of({"alpha", "additive"}),
            field<&Self::texture>("texture", "An sRGB image with alpha, in place of the round spot").file(),
            field<&Self::frames>("frames", "The pictures in the texture, which play once over a life")
                .range(1, 64)
                .in("columns and rows"),
            field<&Self::softness>("softness", "The share of the spot's radius over which it fades").range(0, 1),
            field<&Self::raggedness>("raggedness", "Breaks the spot up into a puff of smoke").range(0, 1),
            field<&Self::depth_fade>("depth_fade", "They fade this near in front of a surface")
                .range(0, 100)
                .in("their sizes"),
            field<&Self::turn>("turn", "The most that one is turned at birth, either way").range(0, 180).in("degrees"),
            field<&Self::spin>("spin", "The fastest that one turns, either way").range(0, 1e5).in("degrees a second"),
            field<&Self::stretch>("stretch", "Draws each as a streak, as long as its way in this time")
                .range(0, 100)
                .in("seconds")};
    }
};

}  // namespace oriel
