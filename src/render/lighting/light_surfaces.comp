// Deferred lighting of every pixel of every view, and the background where nothing is hit.
#version 460

#include "render/lighting/environment.glsl"
#include "render/view.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    LightingParameters p;
};

// With the falloffs that KHR_lights_punctual recommends.
vec3 reflect_punctual(View view, PunctualLight light, Brdf brdf, vec3 position) {
    vec3 to_light = light.backward;
    float falloff = 1;
    if (light.directional == 0) {
        const vec3 offset = from_origin(view, light.position_high, light.position_low) - position;
        const float distance2 = max(dot(offset, offset), 1e-20);
        const float reach2 = distance2 * light.inverse_range * light.inverse_range;
        to_light = offset * inversesqrt(distance2);
        const float cone = clamp(dot(to_light, light.backward) * light.cone_scale + light.cone_offset, 0, 1);
        falloff = max(1 - reach2 * reach2, 0) * cone * cone / distance2;
    }
    return falloff > 0 ? reflect_light(brdf, to_light) * falloff * light.intensity : vec3(0);
}

vec3 reflected(View view, WorldLighting world, Surface surface, ivec2 pixel, float depth) {
    const Brdf brdf = make_brdf(surface, -ray_direction(view, pixel), p.brdf_table);
    const vec3 position = world_position(view, pixel, depth);
    vec3 radiance = reflect_environment(world, brdf, surface.occlusion);
    for (uint i = 0; i < world.light_count; ++i) {
        radiance += reflect_punctual(view, p.lights.at[world.first_light + i], brdf, position);
    }
    return radiance;
}

vec3 background(View view, WorldLighting world, ivec2 pixel) {
    const float pixel_radians = view.orthographic != 0 ? 0 : view.gradient_scale / view.pixels_per_metre;
    const vec2 place = panorama_place(world, ray_direction(view, pixel));
    return sample_panorama(world.background, place, pixel_radians) * world.scale;
}

void main() {
    const View view = p.views.at[gl_GlobalInvocationID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const WorldLighting world = p.worlds.at[view.world];
    const ivec2 texel = view.atlas_offset + pixel;
    const float depth = uintBitsToFloat(p.visibility.at[pixel_index(view, pixel)].y);

    vec4 color = vec4(0);
    if (depth > 0) {
        const Surface surface = load_surface(p.gbuffer, texel);
        color = vec4(surface.emission, 1);
        if (surface.lit) color.rgb += reflected(view, world, surface, pixel, depth) * view.exposure;
    } else if (p.show_background != 0) {
        color = vec4(background(view, world, pixel) * view.exposure, 1);
    }
    imageStore(images[p.target], texel, min(color, p.largest_value));
}
