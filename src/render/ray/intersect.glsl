// A ray against the eight boxes of a node, and against a triangle.
#ifndef ORIEL_RENDER_RAY_INTERSECT_GLSL
#define ORIEL_RENDER_RAY_INTERSECT_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "gpu/quads.glsl"
#include "render/ray/bvh.glsl"

// A ray in the space of one tree. Its direction need not be a unit vector, so that distances hold in every space.
struct LocalRay {
    vec3 origin;
    vec3 direction;
    vec3 inverse;   // of the direction
    vec3 margin;    // the distance by which it enters a box early and leaves it late, for each axis
    uint octant;    // a bit for each axis along which it runs down
    mat2x3 across;  // two independent vectors at right angles to it
};

// `slack` is how far the tree's triangles may lie outside their boxes.
LocalRay local_ray(vec3 origin, vec3 direction, vec3 slack) {
    const vec3 speeds = abs(direction);
    const float fastest = largest_of(speeds);
    const bvec3 runs_down = lessThan(direction, vec3(0));
    const vec3 slowness = 1 / max(speeds, fastest * 1e-12);
    const vec3 way = direction * least_of(slowness);
    const vec3 first = speeds.z == fastest ? vec3(way.z, 0, -way.x) : vec3(way.y, -way.x, 0);
    const vec3 second = speeds.x == fastest && speeds.z != fastest ? vec3(way.z, 0, -way.x) : vec3(0, way.z, -way.y);
    return LocalRay(origin, direction, mix(slowness, -slowness, runs_down),
                    (box_rounding * largest_of(abs(origin)) + slack) * slowness,
                    uint(runs_down.x) | uint(runs_down.y) << 1 | uint(runs_down.z) << 2, mat2x3(first, second));
}

// A bit for each slot whose box the ray passes before `end`. Distances are measured as shares of that, since a GPU
// clamps to the range from 0 to 1 for free. Such floats are ordered as their bits are.
uint intersect_boxes(LocalRay ray, float end, uint64_t node) {
    const float scale = 1 / min(end, 1e19);
    const vec3 rate = ray.inverse * scale;
    const vec3 base = (uintBitsToFloat(read_quad(node, 0).xyz) - ray.origin) * rate;
    const vec3 entry_base = base - ray.margin * scale;
    const vec3 exit_base = base + ray.margin * scale;
    const uvec3 entry_units = uvec3(2, 4, 6) + (uvec3(ray.octant) >> uvec3(0, 1, 2) & 1);
    const uvec4 entry[3] = {read_quad(node, entry_units.x), read_quad(node, entry_units.y),
                            read_quad(node, entry_units.z)};
    const uvec4 exit[3] = {read_quad(node, entry_units.x ^ 1), read_quad(node, entry_units.y ^ 1),
                           read_quad(node, entry_units.z ^ 1)};
    uint hits = 0;
    [[unroll]] for (int slot = 7; slot >= 0; --slot) {
        const int word = slot / 2;
        const vec3 near = sides_in(uvec3(entry[0][word], entry[1][word], entry[2][word]), slot);
        const vec3 far = sides_in(uvec3(exit[0][word], exit[1][word], exit[2][word]), slot);
        const ivec3 entries = floatBitsToInt(clamp(fma(near, rate, entry_base), 0, 1));
        const ivec3 exits = floatBitsToInt(clamp(fma(far, rate, exit_base), 0, 1));
        const float lead = intBitsToFloat(max(max(entries.x, entries.y), entries.z)) -
                           intBitsToFloat(min(min(exits.x, exits.y), exits.z));
        hits = hits << 1 | floatBitsToUint(lead) >> 31;
    }
    return hits;
}

// A corner as seen along the ray. It must come out alike in every triangle that has it.
vec2 seen_along(LocalRay ray, vec3 offset) {
    const mat3x2 axes = transpose(ray.across);
    precise vec2 place = fma(axes[0], offset.xx, fma(axes[1], offset.yy, axes[2] * offset.z));
    return place;
}

// After Woop, Benthin and Wald 2013, "Watertight ray/triangle intersection". An edge function that is not contracted
// has the right sign or is 0, and 0 counts as inside. The distance is that of the triangle's plane, which stays exact
// over a floor that is kilometres wide.
bool intersect_triangle(LocalRay ray, mat3 corners, out float distance, out vec3 weights) {
    precise mat3 offsets = corners - mat3(ray.origin, ray.origin, ray.origin);
    const vec2 a = seen_along(ray, offsets[0]);
    const vec2 b = seen_along(ray, offsets[1]);
    const vec2 c = seen_along(ray, offsets[2]);
    precise vec3 edges = vec3(c.x, a.x, b.x) * vec3(b.y, c.y, a.y) - vec3(c.y, a.y, b.y) * vec3(b.x, c.x, a.x);
    distance = 0;
    weights = edges;
    if ((least_of(edges) < 0) == (largest_of(edges) > 0)) return false;
    weights /= edges.x + edges.y + edges.z;
    const vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    const float closing = dot(normal, ray.direction);
    const vec3 depths = ray.direction * offsets / dot(ray.direction, ray.direction);
    distance = clamp(dot(normal, offsets[0]) / closing, least_of(depths), largest_of(depths));
    return closing != 0;
}

#endif
