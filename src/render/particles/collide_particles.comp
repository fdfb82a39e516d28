// Advances each colliding particle to the segment of its path that holds its present age. A subgroup takes a run of
// particles. Most need no ray in a frame and some need several, so its lanes take the next ones as they fall idle.
#version 460
#include "render/particles/collision_data.h"
#include "render/visibility/queue.glsl"

layout(push_constant, scalar) uniform Push {
    CollideParticlesParameters p;
};

const bool stops_at_blocker = false;

#include "render/particles/segment.glsl"

// Of the lane's particle.
uint slot;
float age;
float target_age;

bool is_due() {
    return search.state.end_age <= target_age && (search.state.flags & particle_dies) == 0;
}

// Returns whether the particle needs another segment.
bool load_particle(EmitterBatch batch, uint index) {
    Particle particle = particle_of(emitter, batch, index);
    if (particle.age >= particle.lifetime) return false;
    slot = slot_in(batch, index);
    age = particle.age;
    const uint number = batch.first_number + index;
    const uint flags = emitter.states.at[slot].flags;
    if ((flags & particle_is_born) != 0 && emitter.states.at[slot].number == number) {
        if (emitter.states.at[slot].end_age > age || (flags & particle_dies) != 0) return false;
        search.state = emitter.states.at[slot];
    } else {
        launch(particle, emitter, p.poses);
        vec3 place = particle.source + particle.birthplace;
        // One that is born on the ground must start above it.
        place -= unit_or(emitter.acceleration, vec3(0)) * (5e-5 + 4e-6 * largest_of(abs(place)));
        search.state = ParticleState(number, particle_is_born, 0, 0, place, 0, place, 0, particle.velocity, 0);
    }
    target_age = min(age, search.state.end_age + p.most_seconds);
    search.is_found = true;
    return true;
}

void main() {
    const EmitterBatch batch = batch_of(p.batches, p.batch_count, subgroup_index());
    emitter = p.emitters.at[batch.emitter];
    rules = p.rules.at[batch.emitter];
    uint next = (subgroup_index() - batch.first_group) * p.run_length;
    const uint end = min(next + p.run_length, batch.count);
    bool is_busy = false;
    while (true) {
        while (next < end && !subgroupAll(is_busy)) {
            const uvec4 idle = subgroupBallot(!is_busy);
            const uint taken = next + subgroupBallotExclusiveBitCount(idle);
            next += subgroupBallotBitCount(idle);
            if (!is_busy && taken < end) is_busy = load_particle(batch, taken);
        }
        if (!subgroupAny(is_busy)) return;
        if (is_busy) {
            if (search.is_found) begin_segment(age);
            if (!search.is_found) {
                const Ray ray = segment_ray();
                take_hit(trace(ray), ray.direction, age);
            }
            is_busy = !search.is_found || is_due();
            if (!is_busy) emitter.states.at[slot] = search.state;
        }
    }
}
