// Finds the next segment of a colliding particle's path. A particle only ever moves along a chord that a ray has found
// clear, so it cannot tunnel. The search is global to the shader, and takes one ray at a time: `begin_segment`, and
// then `take_hit` for each `segment_ray`, until `is_found`.
#ifndef ORIEL_RENDER_PARTICLE_SEGMENT_GLSL
#define ORIEL_RENDER_PARTICLE_SEGMENT_GLSL

#include "render/particles/collision_data.h"
#include "render/particles/path.glsl"
#include "render/ray/traverse.glsl"

// A particle that needs more rays for one segment is wedged, and stops.
const uint most_segment_rays = 8;
// A particle that rattles through more short segments in a row is held for one whole segment.
const uint most_short_segments = 6;
const float short_seconds = segment_seconds / 8;
// A contact that comes sooner happens at once.
const float instant_seconds = segment_seconds / 1024;
// A particle at rest looks for its support this often.
const float resting_seconds = 4 * segment_seconds;
// A surface that has risen past a resting particle by up to this many metres lifts it.
const float lift_reach = 0.25;

struct SegmentSearch {
    ParticleState state;  // its end, its bulge and its velocity are those of the segment that is being tried
    vec3 bulge;
    vec3 launch;  // the velocity at the start
    float seconds;
    vec3 landing;      // the normal of the surface on which the segment ends, or 0
    vec3 supports[2];  // the normals of the surfaces along which it slides, or 0
    uint rays;
    bool has_touched;
    bool seeks_lift;  // the next ray goes up
    bool is_found;
};

Emitter emitter;
CollisionRules rules;
SegmentSearch search;

// A surface that a ray has met.
struct Obstacle {
    vec3 normal;  // against the ray
    bool is_back;
    float skin;  // how far particles keep from it, so that rounding never puts them behind it
};

Obstacle obstacle_of(TracedHit hit, vec3 direction) {
    Triangle triangle = fetch_referenced(p.rays.scene, p.rays.views.at[emitter.view], hit.instance, hit.reference);
    const mat2x3 edges = world_edges(triangle);
    const vec3 front = unit_or(cross(edges[0], edges[1]) * handedness(triangle.placement), -direction);
    const mat3 linear = linear_part(triangle.placement);
    const vec3 corner = max(max(abs(triangle.object[0]), abs(triangle.object[1])), abs(triangle.object[2]));
    const vec3 extent = mat3(abs(linear[0]), abs(linear[1]), abs(linear[2])) * corner;
    const float magnitude = dot(abs(front), extent) + 2 * (largest_of(abs(search.state.start)) + hit.distance);
    const bool is_back = dot(front, direction) > 0;
    return Obstacle(is_back ? -front : front, is_back, 1e-5 + 1e-6 * magnitude);
}

// Below this speed from a surface, a particle would be back within half a segment, and so stays on it.
float settling_speed(vec3 normal) {
    return max(-dot(emitter.acceleration, normal), 0) * segment_seconds / 4;
}

// The impulse of friction is at most `friction` times that along the normal.
vec3 bounced(vec3 velocity, vec3 normal) {
    const float approach = max(-dot(velocity, normal), 0);
    const vec3 along = velocity - normal * dot(velocity, normal);
    const float rebound = approach > 0 ? approach * rules.restitution : dot(velocity, normal);
    const float away = rebound > settling_speed(normal) ? rebound : 0;
    const float impulse = max(away - dot(velocity, normal), 0);
    return along * max(1 - rules.friction * impulse / max(length(along), 1e-20), 0) + normal * away;
}

vec3 along_supports(vec3 vector) {
    if (search.supports[1] == vec3(0)) return vector - search.supports[0] * dot(vector, search.supports[0]);
    const vec3 crease = unit_or(cross(search.supports[0], search.supports[1]), vec3(0));
    return crease * dot(vector, crease);
}

void end_segment() {
    const bool is_short = search.seconds < short_seconds;
    const uint count = search.state.flags >> particle_short_segments_shift;
    search.state.flags = (search.state.flags & (particle_dies | particle_lands)) | particle_is_born |
                         (is_short ? count + 1 : 0) << particle_short_segments_shift;
    search.state.end_age = search.state.start_age + search.seconds;
    search.state.bulge_xy = packHalf2x16(search.bulge.xy);
    search.state.bulge_z = packHalf2x16(vec2(search.bulge.z, 0));
    search.is_found = true;
}

void stay(float seconds, vec3 velocity) {
    search.state.end = search.state.start;
    search.state.velocity = velocity;
    search.bulge = vec3(0);
    search.seconds = seconds;
    end_segment();
}

vec3 velocity_after_segment(vec3 velocity, vec3 acceleration) {
    return velocity +
           (acceleration - emitter.drag * velocity) * (drag_terms(emitter.drag, segment_seconds).x * segment_seconds);
}

// How far the eddies move a particle between two points of its segment.
vec3 drift_to(vec3 end, float age) {
    const float start_age = search.state.start_age;
    const float beat = emitter.beat + (start_age - age) / eddy_beat_seconds;
    return swirl_at(emitter, end, start_age + segment_seconds, beat + segment_seconds / eddy_beat_seconds) -
           swirl_at(emitter, search.state.start, start_age, beat);
}

// Tries a whole segment from the start: in flight, or along the supports against their friction.
void propose_segment(float age) {
    const vec3 velocity = along_supports(search.launch);
    vec3 acceleration = along_supports(emitter.acceleration);
    search.launch = velocity;
    search.seconds = segment_seconds;
    search.landing = vec3(0);
    if (search.supports[0] != vec3(0)) {
        const float grip = rules.friction * length(emitter.acceleration - acceleration);
        const vec3 unbraked = velocity_after_segment(velocity, acceleration);
        if (length(unbraked) <= grip * drag_terms(emitter.drag, segment_seconds).x * segment_seconds) {
            const float speed = length(velocity);
            if (speed == 0) {
                stay(resting_seconds, vec3(0));
                search.state.flags |= particle_rests;
                return;
            }
            const float braking = grip + emitter.drag * speed - dot(acceleration, velocity) / speed;
            const vec3 way = velocity * (min(speed / max(braking, 1e-20), segment_seconds) / 2);
            search.state.end = search.state.start + way;
            search.state.velocity = vec3(0);
            search.bulge = way / 4;
            return;
        }
        acceleration -= normalize(unbraked) * grip;
    }
    const vec3 way = way_in(segment_seconds, velocity, acceleration, emitter.drag);
    search.state.end = search.state.start + way;
    search.state.velocity = velocity_after_segment(velocity, acceleration);
    search.bulge = way_in(segment_seconds / 2, velocity, acceleration, emitter.drag) - way / 2;
    if (emitter.turbulence != 0 && !search.has_touched) search.state.end += drift_to(search.state.end, age);
}

// Starts where the state's segment ends. `age` is the particle's present one.
void begin_segment(float age) {
    if ((search.state.flags & particle_lands) != 0) search.state.impact_age = search.state.end_age;
    search.state.flags &= ~particle_lands;
    search.state.start = search.state.end;
    search.state.start_age = search.state.end_age;
    search.launch = search.state.velocity;
    search.supports = vec3[2](vec3(0), vec3(0));
    search.rays = 0;
    search.has_touched = search.seeks_lift = search.is_found = false;
    if (search.state.flags >> particle_short_segments_shift >= most_short_segments) {
        stay(segment_seconds, search.launch);
    } else {
        propose_segment(age);
    }
}

// It reaches a little past the end, so that no segment ends within rounding of a surface.
Ray segment_ray() {
    const vec3 chord = search.state.end - search.state.start;
    const float margin = 3e-6 + 5e-7 * largest_of(abs(search.state.end));
    const vec3 direction = unit_or(search.seeks_lift ? -emitter.acceleration : chord, vec3(0, 1, 0));
    return Ray(rules.anchor_high, rules.anchor_low + search.state.start, direction,
               vec2(0, search.seeks_lift ? lift_reach : length(chord) + margin), emitter.view, meets_all);
}

// The share of the segment after which its parabola comes down to a plane that lies `height` below its start.
float share_until(vec3 normal, float height) {
    const float curve = -4 * dot(search.bulge, normal);
    const float slope = dot(search.state.end - search.state.start, normal) - curve;
    const float discriminant = slope * slope - 4 * curve * height;
    if (!(discriminant > 0)) return height > 0 ? 1 : 0;
    const float root = sqrt(discriminant);
    return clamp(slope <= 0 ? 2 * height / (root - slope) : (slope + root) / max(-2 * curve, 1e-30), 0, 1);
}

void shorten_segment(float share, vec3 normal) {
    search.state.end = on_parabola(search.state.start, search.state.end, search.bulge, share);
    search.state.velocity = mix(search.launch, search.state.velocity, share);
    search.bulge *= share * share;
    search.seconds *= share;
    search.landing = normal;
}

// The particle meets a surface at the very start of its segment, and bounces off it or slides along it.
void touch(vec3 normal, float age) {
    const bool is_pressed = dot(along_supports(emitter.acceleration), normal) < 0;
    search.has_touched = true;
    search.launch = bounced(search.launch, normal);
    const vec3 heading = velocity_after_segment(search.launch, emitter.acceleration);
    if (!is_pressed || dot(search.launch, normal) > settling_speed(normal) / 2 + 1e-5 * length(search.launch)) {
        search.supports = vec3[2](vec3(0), vec3(0));
        search.state.impact_age = search.state.start_age;
    } else if (dot(heading - normal * dot(heading, normal), search.supports[0]) >= 0) {
        search.supports = vec3[2](normal, vec3(0));
    } else {
        search.supports = vec3[2](normal, search.supports[0]);
    }
    propose_segment(age);
}

void take_miss() {
    if ((search.state.flags & particle_rests) != 0 && search.rays == 1) {
        search.seeks_lift = true;
        return;
    }
    if (search.landing != vec3(0)) {
        search.state.velocity = bounced(search.state.velocity, search.landing);
        search.state.flags |= rules.dies != 0 ? particle_dies : particle_lands;
    }
    end_segment();
}

void take_hit(TracedHit hit, vec3 direction, float age) {
    const bool seeks_lift = search.seeks_lift;
    search.seeks_lift = false;
    ++search.rays;
    if (hit.instance == no_instance) {
        take_miss();
        return;
    }
    const Obstacle obstacle = obstacle_of(hit, direction);
    if (seeks_lift && !obstacle.is_back) {
        take_miss();
    } else if (seeks_lift) {
        search.state.start += direction * hit.distance - obstacle.normal * obstacle.skin;
        touch(-obstacle.normal, age);
    } else if (search.rays >= most_segment_rays) {
        if (rules.dies != 0) search.state.flags |= particle_dies;
        stay(segment_seconds, vec3(0));
    } else {
        const float height = -dot(direction, obstacle.normal) * hit.distance - obstacle.skin;
        const float share = share_until(obstacle.normal, height);
        const bool lies_on_it =
            height < obstacle.skin && dot(search.launch, obstacle.normal) <= settling_speed(obstacle.normal);
        if (!lies_on_it && share * search.seconds > instant_seconds) {
            shorten_segment(share, obstacle.normal);
        } else if (rules.dies != 0) {
            search.state.flags |= particle_dies;
            stay(0, vec3(0));
        } else {
            touch(obstacle.normal, age);
        }
    }
}

#endif
