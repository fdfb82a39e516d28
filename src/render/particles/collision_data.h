#ifndef ORIEL_RENDER_COLLISION_DATA_H
#define ORIEL_RENDER_COLLISION_DATA_H

#include "render/particles/particle_data.h"
#include "render/ray/ray_data.h"

SHARED_BEGIN

/// The longest segment of a moving particle's path. Under the Earth's gravity, it strays 1.4 mm from its chord.
const float segment_seconds = 1.0f / 30;

/// How the particles of the Emitter with the same index collide. ParticleCollision has the meanings.
struct CollisionRules {
    vec3 anchor_high;  // the emitter's origin, in the world itself
    float restitution;
    vec3 anchor_low;
    float friction;
    uint dies;
};
SHARED_POINTER(CollisionRulesRows, CollisionRules, 4)

struct CollideParticlesParameters {
    RayAccess rays;
    Emitters emitters;
    CollisionRulesRows rules;
    PastPoses poses;
    EmitterBatches batches;  // their groups are runs of `run_length` particles, which a subgroup takes
    uint batch_count;
    uint run_length;
    float most_seconds;  // by which this dispatch advances a particle
    uint padding;
};

SHARED_END

#endif
