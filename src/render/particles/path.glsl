// How a particle is born, and where it is at an age: in closed form, or on the segment that its state holds.
#ifndef ORIEL_RENDER_PARTICLE_PATH_GLSL
#define ORIEL_RENDER_PARTICLE_PATH_GLSL

#include "render/core/directions.glsl"
#include "render/core/noise.glsl"
#include "render/particles/particle_data.h"

struct Particle {
    ivec3 key;  // of its chances
    float age;
    float lifetime;
    vec3 source;      // where the emitter stood at its birth, from the emitter's origin
    vec3 birthplace;  // from there
    vec3 velocity;    // at birth
};

// The last batch that begins at or before a group.
EmitterBatch batch_of(EmitterBatches batches, uint count, uint group) {
    uint low = 0;
    for (uint high = count; high - low > 1;) {
        const uint middle = (low + high) / 2;
        if (batches.at[middle].first_group <= group) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return batches.at[low];
}

uint slot_in(EmitterBatch batch, uint index) {
    return batch.ring_start + (batch.first_in_ring + index) % batch.ring_size;
}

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

// Interpolates an emitter's poses, and holds the oldest.
PastPose pose_at(PastPoses poses, Emitter emitter, float age, out vec3 velocity) {
    uint low = 0;
    for (uint high = emitter.pose_count; high - low > 1;) {
        const uint middle = (low + high) / 2;
        if (poses.at[emitter.first_pose + middle].age <= age) {
            low = middle;
        } else {
            high = middle;
        }
    }
    PastPose pose = poses.at[emitter.first_pose + low];
    velocity = vec3(0);
    if (low + 1 == emitter.pose_count) return pose;

    const PastPose older = poses.at[emitter.first_pose + low + 1];
    const float seconds = older.age - pose.age;
    const float share = (age - pose.age) / seconds;
    velocity = (pose.offset - older.offset) / seconds;
    pose.offset += (older.offset - pose.offset) * share;
    pose.half_extent += (older.half_extent - pose.half_extent) * share;
    for (int axis = 0; axis < 3; ++axis) {
        if (older.axes[axis] == pose.axes[axis]) continue;
        pose.axes[axis] = unit_or(mix(pose.axes[axis], older.axes[axis], share), pose.axes[axis]);
    }
    return pose;
}

// It has only its key, its age and its lifetime until it is launched.
Particle particle_of(Emitter emitter, EmitterBatch batch, uint index) {
    Particle particle;
    particle.key = ivec3(batch.first_number + index, batch.source * 8, batch.seed);
    particle.age = max(batch.first_age - index * batch.interval, 0);
    particle.lifetime = mix(emitter.lifetime.x, emitter.lifetime.y, chances_of(particle, 1).x);
    return particle;
}

void launch(inout Particle particle, Emitter emitter, PastPoses poses) {
    vec3 carried = vec3(0);
    particle.source = vec3(0);
    if (emitter.pose_count != 0) {
        const PastPose pose = pose_at(poses, emitter, particle.age, carried);
        particle.source = pose.offset;
        emitter.axes = pose.axes;
        for (int axis = 0; axis < 3; ++axis) emitter.shape_axes[axis] = pose.axes[axis] * pose.half_extent[axis];
    }
    const vec3 chances = chances_of(particle, 0);
    particle.birthplace = emitter.shape_axes * within_shape(emitter.shape, chances_of(particle, 2));
    particle.velocity =
        emitter.axes * within_cone(emitter.spread, chances.xy) * mix(emitter.speed.x, emitter.speed.y, chances.z) +
        carried * emitter.inherit_velocity;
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

// The solution of v' = acceleration - drag v covers (velocity x + acceleration y seconds) seconds. For little drag,
// these two terms come from their series.
vec2 drag_terms(float drag, float seconds) {
    const float x = drag * seconds;
    const float fall = x < 0.1 ? 0.5 - x * (1.0 / 6 - x * (1.0 / 24 - x / 120)) : (x - 1 + exp(-x)) / (x * x);
    return vec2(x < 0.1 ? 1 - x * fall : (1 - exp(-x)) / x, fall);
}

vec3 way_in(float seconds, vec3 velocity, vec3 acceleration, float drag) {
    const vec2 terms = drag_terms(drag, seconds);
    return (velocity * terms.x + acceleration * terms.y * seconds) * seconds;
}

// How far the eddies have carried a particle of some age.
vec3 swirl_at(Emitter emitter, vec3 position, float age, float beat) {
    const float caught = 1 - exp(-3 * age / emitter.lifetime.y);
    return eddies_at(position / emitter.turbulence_size, beat) * (emitter.turbulence * caught);
}

// From the emitter's origin, for a particle that meets nothing.
vec3 position_at(Emitter emitter, Particle particle, float age) {
    const vec3 position = particle.birthplace + way_in(age, particle.velocity, emitter.acceleration, emitter.drag);
    if (emitter.turbulence == 0) return particle.source + position;
    return particle.source + (position + swirl_at(emitter, position, age, emitter.beat));
}

vec3 on_parabola(vec3 start, vec3 end, vec3 bulge, float share) {
    return start + (end - start + 4 * (1 - share) * bulge) * share;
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
