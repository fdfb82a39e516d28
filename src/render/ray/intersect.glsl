// A ray against the eight boxes of a node, and against a triangle. The first test errs toward a hit by more than the
// second can err, so a ray never slips between the triangles of a mesh.
#ifndef ORIEL_RENDER_RAY_INTERSECT_GLSL
#define ORIEL_RENDER_RAY_INTERSECT_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "render/ray/bvh.glsl"

// A ray in the space of one tree. Its direction need not be a unit vector, so that distances hold in every space.
struct LocalRay {
    vec3 origin;
    vec3 direction;
    vec3 inverse;  // of the direction
    uint octant;   // a bit for each axis along which it runs down
    uint axis;     // along which it runs fastest
};

LocalRay local_ray(vec3 origin, vec3 direction) {
    const vec3 speeds = abs(direction);
    const float fastest = largest_of(speeds);
    const bvec3 runs_down = lessThan(direction, vec3(0));
    const vec3 inverse = 1 / max(speeds, fastest * 1e-12);
    return LocalRay(origin, direction, mix(inverse, -inverse, runs_down),
                    uint(runs_down.x) | uint(runs_down.y) << 1 | uint(runs_down.z) << 2,
                    speeds.x == fastest   ? 0
                    : speeds.y == fastest ? 1
                                          : 2);
}

// A byte is put into the mantissa of this, which costs a GPU far less than converting it.
const float byte_bias = 32768;

vec3 biased_bytes(uvec3 words, uint place) {
    const uvec3 shifted = place == 0 ? words << 8 : words >> (place * 8 - 8);
    return uintBitsToFloat((shifted & 0xff00) | floatBitsToUint(byte_bias));
}

// A bit for each slot whose box the ray passes within `span`. The boxes are widened by `slack`.
uint intersect_boxes(LocalRay ray, vec2 span, BvhNode node, vec3 slack) {
    const vec3 steps = steps_of(node.steps_xy, node.step_z_and_contents);
    const vec3 to_node = node.origin - ray.origin;
    const float rounding = 1e-6 * largest_of(abs(to_node) + abs(ray.origin) + 256 * steps);
    const vec3 margin = (rounding + steps / 128 + slack) * abs(ray.inverse);
    const vec3 rate = steps * ray.inverse;
    const vec3 base = to_node * ray.inverse - byte_bias * rate;
    const vec3 entry_base = base - margin;
    const vec3 exit_base = base + margin;
    // The sides by which it enters come first.
    const uvec4 x = ray.inverse.x < 0 ? node.x.zwxy : node.x;
    const uvec4 y = ray.inverse.y < 0 ? node.y.zwxy : node.y;
    const uvec4 z = ray.inverse.z < 0 ? node.z.zwxy : node.z;
    uint hits = 0;
    [[unroll]] for (uint slot = 0; slot < 8; ++slot) {
        const uint word = slot / 4;
        const vec3 entries = fma(biased_bytes(uvec3(x[word], y[word], z[word]), slot % 4), rate, entry_base);
        const vec3 exits = fma(biased_bytes(uvec3(x[word + 2], y[word + 2], z[word + 2]), slot % 4), rate, exit_base);
        hits |= max(largest_of(entries), span.x) <= min(least_of(exits), span.y) ? 1u << slot : 0;
    }
    return hits;
}

// Puts the ray's fastest axis last.
vec3 turned(LocalRay ray, vec3 v) {
    return ray.axis == 0 ? v.yzx : ray.axis == 1 ? v.zxy : v;
}

// A corner as seen along the ray. It must come out alike in every triangle that has it.
vec3 sheared(LocalRay ray, vec2 shear, vec3 corner) {
    precise vec3 from_origin = turned(ray, corner - ray.origin);
    precise vec2 across = fma(shear, -from_origin.zz, from_origin.xy);
    return vec3(across, from_origin.z);
}

// Woop, Benthin and Wald 2013, "Watertight ray/triangle intersection". An edge function that is not contracted has the
// right sign or is 0, and 0 counts as inside. The distance is that of the triangle's plane, which stays exact over a
// floor that is kilometres wide.
bool intersect_triangle(LocalRay ray, mat3 corners, out float distance, out vec3 weights) {
    const float inverse_speed = turned(ray, ray.inverse).z;
    const vec2 shear = turned(ray, ray.direction).xy * inverse_speed;
    const vec3 a = sheared(ray, shear, corners[0]);
    const vec3 b = sheared(ray, shear, corners[1]);
    const vec3 c = sheared(ray, shear, corners[2]);
    precise vec3 edges = vec3(c.x, a.x, b.x) * vec3(b.y, c.y, a.y) - vec3(c.y, a.y, b.y) * vec3(b.x, c.x, a.x);
    distance = 0;
    weights = edges;
    if ((least_of(edges) < 0) == (largest_of(edges) > 0)) return false;
    weights /= edges.x + edges.y + edges.z;
    const vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    const float closing = dot(normal, ray.direction);
    const vec3 depths = vec3(a.z, b.z, c.z) * inverse_speed;
    distance = clamp(dot(normal, corners[0] - ray.origin) / closing, least_of(depths), largest_of(depths));
    return closing != 0;
}

#endif
