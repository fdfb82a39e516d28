// Starts a path along each pixel's camera ray.
#version 460
#include "gpu/heap.glsl"
#include "render/path/path_records.glsl"
#include "render/sky/ray_grid.glsl"

void start_path(uint slot, ViewRow view, ivec2 pixel) {
    const MediaRay ray = media_ray(view, pixel);
    const float depth = uintBitsToFloat(p.visibility.at[pixel_index(view, pixel)].y);
    const float end = min(view_distance(view, max(depth, 1e-30)) * ray.stretch, unlimited_distance);
    const float width = view.gradient_scale / view.pixels_per_metre;
    const vec4 particles = with_particles ? texelFetch(textures[p.particles], view.atlas_offset + pixel, 0) : vec4(0);
    store_ray(slot, PathRay(ray.origin, view.near * ray.stretch, ray.direction, end));
    p.paths.hits.at[slot].instance = no_instance;
    store_state(slot, PathState(vec3(1 - particles.a), 0, vec3(0), 0,
                                view.orthographic != 0 ? vec2(width, 0) : vec2(0, width / ray.stretch), 0, 0, uvec2(0),
                                path_follows_pixel, no_water));
    for (uint sum = 0; sum < sums_per_path; ++sum) {
        store_sum(slot * sums_per_path + sum, vec4(sum == sum_of_veil ? particles.rgb / view.exposure : vec3(0), 0));
    }
    store_guide(slot, PathGuide(vec3(0), 0, vec3(0), 0));
}

void main() {
    const ViewRow view = p.rays.views.at[gl_WorkGroupID.z];
    const ivec2 place = lane_pixel_in(uvec2(gl_WorkGroupID.x, gl_WorkGroupID.y * subgroups_per_group + gl_SubgroupID));
    const ivec2 pixel = place + ivec2(0, p.slots.first_row);
    const uint slot = (gl_WorkGroupID.z * p.slots.rows + place.y) * p.slots.width + place.x;
    uint entry;
    if (!reserve_one(p.next, contains(view, pixel) && place.y < p.slots.rows, entry)) return;
    MutableWords(p.next.items).at[entry] = slot | meets_translucent << queued_filter_shift;
    start_path(slot, view, pixel);
}
