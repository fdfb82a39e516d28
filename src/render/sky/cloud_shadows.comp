// How much of the sun passes the clouds, on its way to each texel of a square in their base.
#version 460

#include "render/sky/cloud_shape.glsl"
#include "render/sky/sky_pass_data.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    MediaGridParameters p;
};

// Light that is scattered forward still arrives, so a cloud's shadow is as if it were this much thinner.
const float forward_thinning = 0.25;

void main() {
    const Media media = p.media.at[gl_WorkGroupID.z];
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, media.cloud_shadows.size))) return;
    const CloudLayer clouds = media.sky.clouds;
    const vec2 start =
        media.shadow_corner + texel * (cloud_shadow_span * clouds.size / (media.cloud_shadows.size.x - 1));
    const vec2 slant = sun_slant(media.sky);
    // Steps much longer than a lump would show it as a row of shadows.
    const uint steps = uint(clamp(20 * length(slant) * clouds.thickness / clouds.size, 20, 100));
    float depth = 0;
    for (uint i = 0; i < steps; ++i) {
        const float share = (i + 0.5) / steps;
        const float rise = share * share * clouds.thickness;
        const vec2 level = start + slant * rise;
        // The shadows lie on flat ground, so the layer's curve is taken out.
        const vec3 position = vec3(level.x, clouds.base + rise - dot(level, level) * cloud_curvature, level.y);
        depth += smooth_cloud_density(clouds, cloud_body(clouds, position)) * 2 * share;
    }
    depth *= forward_thinning * length(vec3(slant, 1)) * clouds.thickness / steps;
    CloudShadows(address_of(p.media, media.cloud_shadows)).at[index_in(media.cloud_shadows, texel, 0)] =
        mix(1, exp(-depth), clouds.shadows);
}
