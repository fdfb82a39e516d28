// What the atmosphere adds and takes along the rays of each view. A thread has one slice of one ray.
#version 460

#include "gpu/parameters.glsl"
#include "render/media/media_pass_data.h"

layout(local_size_x = aerial_slices, local_size_y = aerial_group_rays) in;
LARGE_PARAMETERS(LitMediaParameters);

#include "render/lighting/punctual.glsl"

const uint shadow_taps = 8;

shared Haze pieces[aerial_group_rays][aerial_slices];

// The share of a piece of a ray that neither things nor clouds shade. Its ends are in metres.
float sunlit_share(ViewRow view, uint view_index, Media media, MediaRay ray, vec2 ends) {
    const uvec2 run = any_shadows ? p.light.shadows.runs.at[view_index] : uvec2(0);
    const uint place = any_shadows ? find_shadow(p.light, run, media.sun) : run.y;
    if (place == run.y && media.cloud_shadows.size.x == 0) return 1;
    float sum = 0;
    for (uint tap = 0; tap < shadow_taps; ++tap) {
        const float way = mix(ends.x, ends.y, (tap + fract(media.jitter + 0.5)) / shadow_taps);
        const vec3 position = ray.origin + ray.direction * way;
        float lit = media.cloud_shadows.size.x != 0 ? cloud_light_at(p.light.media, media, position) : 1;
        if (any_shadows && place < run.y) {
            lit *= sun_reaches(p.light.shadows, p.light.shadows.shadows.at[run.x + place], view, position,
                               way / ray.stretch);
        }
        sum += lit;
    }
    return sum / shadow_taps;
}

void main() {
    const uint view_index = gl_WorkGroupID.z;
    const Media media = p.light.media.at[view_index];
    const uint slice = gl_LocalInvocationID.x;
    const ivec2 cell = ivec2(gl_WorkGroupID.x, gl_GlobalInvocationID.y);
    const bool is_wanted = all(lessThan(cell, media.aerial.size));
    if (is_wanted) {
        const ViewRow view = p.views.at[view_index];
        const vec2 pixel = cell * ray_spacing(media.aerial, view);
        const MediaRay ray = media_ray(view, pixel);
        const SkyRay path = sky_ray(media.sky, media.sky.altitude + ray.origin.y / 1000, ray.direction);
        const vec2 ends = vec2(aerial_distance(max(slice, 1) - 1), aerial_distance(slice));
        // Sunlit air behind a mountain must not count toward the slice in which the mountain stands.
        const float depth =
            uintBitsToFloat(p.visibility.at[pixel_index(view, min(ivec2(pixel + 0.5), view.size - 1))].y);
        const float met = depth > 0 ? view_distance(view, depth) * ray.stretch : endless;
        const vec2 seen = vec2(ends.x, met > ends.x ? min(met, ends.y) : ends.y);
        Haze piece = no_haze;
        scatter_piece(piece, media.sky.atmosphere, path, ends / 1000, media.aerial_scale,
                      sunlit_share(view, view_index, media, ray, seen));
        pieces[gl_LocalInvocationID.y][slice] = piece;
    }
    barrier();
    if (!is_wanted) return;
    Haze haze = no_haze;
    for (uint before = 1; before <= slice; ++before) haze = in_front(haze, pieces[gl_LocalInvocationID.y][before]);
    Hazes(address_of(p.light.media, media.aerial)).at[index_in(media.aerial, cell, slice)] =
        Haze(haze.light * media.sky.sunlight, haze.through);
}
