// The panorama that lights a view: the sky and its clouds. The sun's disc is left out, since its light stands for it.
#version 460

#include "render/light/environment.glsl"
#include "render/sky/clouds.glsl"
#include "render/sky/sky_pass_data.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    SkyCaptureParameters p;
};

void main() {
    const SkyCapture capture = p.captures.at[gl_WorkGroupID.z];
    const ivec2 size = imageSize(images[capture.written.panorama]);
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, size))) return;
    const vec3 direction = panorama_direction((texel + 0.5) / size);
    Sky sky = capture.sky;
    vec3 radiance = sample_clear_sky(sky, capture.sampled.clear, direction);
    if (sky.clouds.density > 0) {
        sky.clouds.steps /= 2;
        const CloudRay cloud = march_clouds(sky, true, light_around_clouds(sky, capture.sampled.clear),
                                            MediaRay(vec3(0), direction, 1), endless, 0.5);
        // The planet lies in their shade.
        if (direction.y < horizon_cosine(sky.altitude)) radiance *= ground_light_under(sky.clouds);
        radiance = cloud.light + cloud.through * radiance;
    }
    imageStore(images[capture.written.panorama], texel, vec4(min(radiance / sky.scale, 65504), 1));
}
