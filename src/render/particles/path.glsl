// Where a particle is at an age, in closed form. Nothing is kept between frames.
#ifndef ORIEL_RENDER_PARTICLE_PATH_GLSL
#define ORIEL_RENDER_PARTICLE_PATH_GLSL

#include "render/core/directions.glsl"
#include "render/core/noise.glsl"
#include "render/particles/particle_data.h"

struct Particle {
    ivec3 key;  // of its chances
    float age;
    float lifetime;
    vec3 birthplace;  // from the emitter
    vec3 velocity;    // at birth
};

// Each `draw` gives three other numbers from 0 to 1.
vec3 chances_of(Particle particle, int draw) {
    return random_at(particle.key + ivec3(0, draw, 0));
}

// Evenly over the directions within an angle of +Y.
vec3 within_cone(float angle, vec2 chances) {
    const float half_sine = sin(angle / 2);
    const float drop = 2 * half_sine * half_sine * chances.x;
    const float around = (2 * chances.y - 1) * pi;
    return vec3(cos(around), 0, sin(around)) * sqrt(max(drop * (2 - drop), 0)) + vec3(0, 1 - drop, 0);
}

vec3 within_shape(uint shape, vec3 chances) {
    if (shape == emitter_sphere) return within_cone(pi, chances.xy) * pow(chances.z, 1.0 / 3);
    if (shape == emitter_disc) return within_cone(pi, vec2(0.5, chances.y)) * vec3(1, 0, 1) * sqrt(chances.z);
    return shape == emitter_box ? chances * 2 - 1 : vec3(0);
}

Particle particle_of(Emitter emitter, EmitterBatch batch, uint index) {
    Particle particle;
    particle.key = ivec3(batch.first_number + index, batch.source * 8, batch.seed);
    particle.age = max(batch.first_age - index * batch.interval, 0);
    const vec3 launch = chances_of(particle, 0);
    particle.lifetime = mix(emitter.lifetime.x, emitter.lifetime.y, chances_of(particle, 1).x);
    particle.birthplace = emitter.shape_axes * within_shape(emitter.shape, chances_of(particle, 2));
    particle.velocity =
        emitter.axes * within_cone(emitter.spread, launch.xy) * mix(emitter.speed.x, emitter.speed.y, launch.z);
    return particle;
}

// Three sizes of the Arnold-Beltrami-Childress flow, which has no sources or sinks, each turned and bent by the last.
vec3 eddies_at(vec3 point, float beat) {
    const mat3 turn = mat3(0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);
    vec3 sum = vec3(0);
    float weight = 0.4;
    for (int octave = 0; octave < 3; ++octave) {
        const vec3 angles = 2 * pi * (fract(point + beat * (vec3(3, -4, 5) + octave * vec3(2, -3, 1))) - 0.5);
        const vec3 flow = sin(angles.zxy) + cos(angles.yzx);
        sum = turn * (sum + flow * weight);
        point = turn * (point + 0.08 * flow) * 1.9;
        weight *= 0.45;
    }
    return sum;
}

// From the emitter. It solves v' = acceleration - drag v; for little drag, by its series.
vec3 position_at(Emitter emitter, Particle particle, float age) {
    const float x = emitter.drag * age;
    const float fall = x < 0.1 ? 0.5 - x * (1.0 / 6 - x * (1.0 / 24 - x / 120)) : (x - 1 + exp(-x)) / (x * x);
    const float coast = x < 0.1 ? 1 - x * fall : (1 - exp(-x)) / x;
    const vec3 position = particle.birthplace + (particle.velocity * coast + emitter.acceleration * fall * age) * age;
    if (emitter.turbulence == 0) return position;
    const float caught = 1 - exp(-3 * age / emitter.lifetime.y);
    return position + eddies_at(position / emitter.turbulence_size, emitter.beat) * (emitter.turbulence * caught);
}

LifeStage stage_at(LifeStages stages, Emitter emitter, float life) {
    if (emitter.stage_count == 0) return LifeStage(vec4(1), 0, 1);
    LifeStage stage = stages.at[emitter.first_stage];
    for (uint index = 1; index < emitter.stage_count; ++index) {
        const LifeStage next = stages.at[emitter.first_stage + index];
        const float share = clamp((life - stage.at) / max(next.at - stage.at, 1e-6), 0, 1);
        stage = LifeStage(mix(stage.color, next.color, share), next.at, mix(stage.size, next.size, share));
    }
    return stage;
}

#endif
