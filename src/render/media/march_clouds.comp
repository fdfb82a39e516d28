// The clouds of each view, at half its resolution.
#version 460

#include "render/light/environment.glsl"
#include "render/sky/clouds.glsl"
#include "render/sky/sky_pass_data.h"

layout(local_size_x = 8, local_size_y = 4) in;
layout(push_constant, scalar) uniform Push {
    MediaGridParameters p;
};

// The farthest that any of the pixels which filter this ray sees, along the view's axis.
float farthest_around(ViewRow view, vec2 pixel) {
    uint least = ~0u;
    for (int i = 0; i < 16; ++i) {
        const ivec2 near = clamp(ivec2(pixel) + ivec2(i & 3, i >> 2) - 1, ivec2(0), view.size - 1);
        least = min(least, p.visibility.at[pixel_index(view, near)].y);
    }
    return least == 0 ? endless : view_distance(view, uintBitsToFloat(least));
}

CloudAmbience ambience_of_environment(WorldLighting world) {
    return CloudAmbience(sample_band(world, vec2(0), band_count - 1) * world.scale,
                         sample_band(world, vec2(0, 1), band_count - 1) * world.scale);
}

void main() {
    const Media media = p.media.at[gl_WorkGroupID.z];
    const ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, media.cloud_rays.size))) return;
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const vec2 pixel = cell * ray_spacing(media.cloud_rays, view);
    const MediaRay ray = media_ray(view, pixel);
    const bool has_atmosphere = media.has_atmosphere != 0;
    const CloudAmbience ambience = has_atmosphere ? light_around_clouds(media.sky, media.images.clear)
                                                  : ambience_of_environment(p.worlds.at[view.lighting]);
    CloudRays(address_of(p.media, media.cloud_rays)).at[index_in(media.cloud_rays, cell, 0)] = march_clouds(
        media.sky, has_atmosphere, ambience, ray, farthest_around(view, pixel) * ray.stretch, jitter_at(media, cell));
}
