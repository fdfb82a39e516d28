// Reading and writing the records of a path, a quad at a time. These follow the structs of path_data.h.
#ifndef ORIEL_RENDER_PATH_PATH_RECORDS_GLSL
#define ORIEL_RENDER_PATH_PATH_RECORDS_GLSL

#include "gpu/quads.glsl"
#include "render/path/path.glsl"

// The address of one record in a list, where each has `size` quads.
uint64_t record_at(uint64_t list, uint index, uint size) {
    return list + uint64_t(index) * (size * 16);
}

PathRay load_path_ray(uint slot) {
    const uint64_t record = record_at(uint64_t(p.paths.rays), slot, 2);
    const uvec4 start = load_quad(record, 0);
    const uvec4 way = load_quad(record, 1);
    return PathRay(vector_in(start), last_in(start), vector_in(way), last_in(way));
}

void store_ray(uint slot, PathRay ray) {
    const uint64_t record = record_at(uint64_t(p.paths.rays), slot, 2);
    store_quad(record, 0, quad(ray.origin, ray.start));
    store_quad(record, 1, quad(ray.direction, ray.end));
}

PathState load_state(uint slot) {
    const uint64_t record = record_at(uint64_t(p.paths.states), slot, 4);
    const uvec4 light = load_quad(record, 0);
    const uvec4 scattered = load_quad(record, 1);
    const vec4 cone = uintBitsToFloat(load_quad(record, 2));
    const uvec4 medium = load_quad(record, 3);
    return PathState(vector_in(light), last_in(light), vector_in(scattered), scattered.w, cone.xy, cone.z, cone.w,
                     medium.xy, medium.z, medium.w);
}

void store_state(uint slot, PathState path) {
    const uint64_t record = record_at(uint64_t(p.paths.states), slot, 4);
    store_quad(record, 0, quad(path.throughput, path.density));
    store_quad(record, 1, quad(path.scattered_at, path.scattered_normal));
    store_quad(record, 2, quad(vec3(path.cone, path.travelled), path.choice));
    store_quad(record, 3, uvec4(path.volume, path.flags, path.water));
}

void store_guide(uint slot, PathGuide guide) {
    const uint64_t record = record_at(uint64_t(p.paths.guides), slot, 2);
    store_quad(record, 0, quad(guide.matte, guide.distance));
    store_quad(record, 1, quad(guide.glossy, guide.normal));
}

ShadowRay load_shadow_ray(QueueAccess queue, uint entry) {
    const uint64_t record = record_at(uint64_t(queue.items), entry, 3);
    const uvec4 start = read_quad(record, 0);
    const uvec4 way = read_quad(record, 1);
    const uvec4 light = read_quad(record, 2);
    return ShadowRay(vector_in(start), last_in(start), vector_in(way), way.w, vector_in(light), light.w);
}

void store_shadow_ray(uint entry, ShadowRay ray) {
    const uint64_t record = record_at(uint64_t(p.shadows.items), entry, 3);
    store_quad(record, 0, quad(ray.origin, ray.end));
    store_quad(record, 1, quad(ray.direction, ray.housing));
    store_quad(record, 2, quad(ray.light, ray.sum));
}

void store_sum(uint sum, vec4 value) {
    store_quad(record_at(uint64_t(p.paths.sums), place_of_sum(p.slots, sum), 1), 0, floatBitsToUint(value));
}

void add_to_sum(uint sum, vec4 value) {
    store_sum(sum,
              uintBitsToFloat(load_quad(record_at(uint64_t(p.paths.sums), place_of_sum(p.slots, sum), 1), 0)) + value);
}

void add_to_sum(uint sum, vec3 light) {
    add_to_sum(sum, vec4(light, 0));
}

#endif
