// From a scattered instance's 32 bytes to the transform of one of its parts. Every shader must get the same bits.
#ifndef ORIEL_RENDER_SCATTER_GLSL
#define ORIEL_RENDER_SCATTER_GLSL

#include "render/core/noise.glsl"
#include "render/core/view.glsl"
#include "render/scene/scene_data.h"

// The length of a gust as it passes over the ground, in metres.
const float gust_length = 25;

struct Scattered {
    ScatterInstance instance;
    GenusPart part;
    vec3 from_eye;
    vec3 in_world;
    float random;
};

uint scatter_row(uint index) {
    return (index & ~scatter_bit) / cell_capacity;
}

Scattered fetch_scattered(SceneTables scene, ViewRow view, uint index) {
    const ScatterCell cell = scene.scatter.at[scatter_row(index)];
    const ScatterInstance instance = ScatterInstances(cell.instances).at[index % cell_capacity];
    precise vec3 from_center = cell.origin + instance.position;
    precise vec3 from_eye = from_origin(view, cell.center_high, cell.center_low) + from_center;
    precise vec3 in_world = cell.center_high + (cell.center_low + from_center);
    return Scattered(instance, GenusParts(cell.part).at[0], from_eye, in_world,
                     random_at(floatBitsToInt(instance.position)).x);
}

// A cascade has its camera's eye. In real time a lamp's map serves all cameras, and takes every instance to be near.
bool has_distances(ViewRow view) {
    return (view.flags & view_of_casters) == 0 || view.orthographic != 0 || view.cut != 0;
}

// 0 where the part is not drawn.
float size_in_view(Scattered scattered, ViewRow view) {
    precise vec3 offset = has_distances(view) ? scattered.from_eye - view.camera : vec3(0);
    const GenusPart part = scattered.part;
    precise float away = sqrt(offset.x * offset.x + offset.y * offset.y + offset.z * offset.z);
    precise float left = (part.shrinking.y - away) / max(part.shrinking.y - part.shrinking.x, 1e-20);
    precise float size = scattered.instance.scale * clamp(left, 0, 1);
    return away >= part.distances.x && away < part.distances.y ? size : 0;
}

// The most that `lean_at` changes in one beat, as a share of `lean`.
const float fastest_gust = 6.2831853 * length(vec2(0.3 + 0.2 * 2.37, 0.2 * 1.71));

// Gusts roll downwind, and each plant also rocks in a time of its own. No longer than gust_reach times `lean`.
vec2 lean_at(Scattered scattered, float time) {
    const vec2 lean = scattered.part.lean;
    if (lean == vec2(0)) return lean;
    precise float downwind = (scattered.in_world.x * lean.x + scattered.in_world.z * lean.y) *
                             inversesqrt(lean.x * lean.x + lean.y * lean.y);
    precise float beats = time * scattered.part.gust_hertz;
    precise vec3 turns =
        vec3(beats - downwind / gust_length, beats * 2.37 + scattered.random, beats * 1.71 + 7 * scattered.random);
    precise vec3 waves = sin(fract(turns) * 6.2831853);
    precise vec2 result = lean * (0.5 + 0.3 * waves.x + 0.2 * waves.y) + vec2(-lean.y, lean.x) * (0.2 * waves.z);
    return result;
}

// Wind shears the whole instance, which costs its vertices nothing, and which culling sees as it is.
vec4[3] scattered_rows(Scattered scattered, float size, float time) {
    const vec4 q = vec4(unpackSnorm2x16(scattered.instance.rotation.x), unpackSnorm2x16(scattered.instance.rotation.y));
    precise vec4 squares = q * q;
    precise float gain = 2 * size / max(squares.x + squares.y + squares.z + squares.w, 1e-9);
    precise vec3 diagonal = size - gain * (squares.yzx + squares.zxy);
    precise vec3 plus = gain * (q.yzx * q.zxy + q.xyz * q.w);
    precise vec3 minus = gain * (q.yzx * q.zxy - q.xyz * q.w);
    const vec4 part[3] = scattered.part.rows;
    const vec2 lean = lean_at(scattered, time);
    precise vec4 up = plus.z * part[0] + diagonal.y * part[1] + minus.x * part[2];
    precise vec4 across = diagonal.x * part[0] + minus.z * part[1] + plus.y * part[2] + lean.x * up;
    precise vec4 along = minus.y * part[0] + plus.x * part[1] + diagonal.z * part[2] + lean.y * up;
    precise vec3 origin = scattered.from_eye + vec3(across.w, up.w, along.w);
    return vec4[3](vec4(across.xyz, origin.x), vec4(up.xyz, origin.y), vec4(along.xyz, origin.z));
}

#endif
