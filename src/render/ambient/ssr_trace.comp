// One reflected ray for each pixel, drawn from its lobe. It writes the light that the ray meets times a confidence,
// and that confidence.
#version 460

#include "gpu/heap.glsl"
#include "render/ambient/reflector.glsl"
#include "render/ambient/screen_ray.glsl"
#include "render/post/blur_pyramid.glsl"

layout(local_size_x = 128) in;
layout(push_constant, scalar) uniform Push {
    TraceParameters p;
};

// Shares of the picture's side.
const float thickness_share = 0.06;
const float border_share = 0.06;
// A ray is trusted less as it lies deeper under the surface that stopped it: by these pixels, and this share of its
// length.
const float trusted_depth_pixels = 2;
const float trusted_depth_share = 0.05;
// Cosines to the eye. A ray toward it mostly meets the far sides of things.
const vec2 backward_fade = vec2(0.6, 0.95);
// The lobe's farthest rays would each show as a ghost.
const float lobe_share = 0.94;

// Dupuy and Benyoub 2023, "Sampling visible GGX normals with spherical caps". Space is stretched about the normal.
vec3 draw_facet(vec3 normal, vec3 to_eye, float alpha, vec2 noise) {
    const vec3 eye = normalize(mix(normal * dot(normal, to_eye), to_eye, alpha));
    // Neighbours must agree on the axes, or their rays would not make up a lattice.
    const vec3 across = unit_or(cross(normal, to_eye), unit_or(cross(normal, normal.yzx * vec3(1, -1, 1)), normal));
    const float height = mix(1, -dot(eye, normal), noise.y * lobe_share);
    const float angle = 2 * half_turn * noise.x;
    const vec3 around = across * cos(angle) + cross(normal, across) * sin(angle);
    const vec3 sum = eye + normal * height + around * sqrt(max(1 - height * height, 0));
    return unit_or(mix(normal * dot(normal, sum), sum, alpha), normal);
}

vec3 draw_ray(Reflector reflector, vec3 to_eye, vec3 facet_normal, vec2 noise) {
    vec3 normal = normalize(reflector.normal + to_eye * max(0.02 - dot(reflector.normal, to_eye), 0));
    if (reflector.roughness > mirror_roughness) {
        normal = draw_facet(normal, to_eye, reflector.roughness * reflector.roughness, noise);
    }
    const vec3 ray = reflect(-to_eye, normal);
    return dot(ray, facet_normal) < 0 ? reflect(ray, facet_normal) : ray;
}

// A pixel's depth is flat, so on a slant its corner stands out from the surface. Rays start that much nearer the eye.
float depth_clearance(View view, vec3 position, vec3 to_eye, vec3 facet_normal, float pixel_metres) {
    const float cosine = max(dot(facet_normal, to_eye), 0.02);
    const float metres = pixel_metres * (0.75 * sqrt(max(1 - cosine * cosine, 0)) / cosine + 0.1);
    return line_on_screen(view, position, to_eye).velocity.z * metres;
}

// A short ray near a border is not about to leave the picture, so the margin follows its length.
float border_fade(View view, vec2 place, float along) {
    const vec2 room = min(place, view.size - place);
    return smoothstep(0, min(border_share * picture_side(view), along / 2), min(room.x, room.y));
}

vec4 trace(View view, ivec2 pixel, Reflector reflector) {
    const float depth = depth_at(p.screen, view, pixel);
    const vec3 position = world_position(view, pixel, depth);
    const vec3 to_eye = -ray_direction(view, pixel);
    const vec3 facet_normal = facet_normal_at(p.screen, view, pixel);
    const float pixel_metres = pixel_size(view, view_distance(view, depth));
    const vec3 direction = draw_ray(reflector, to_eye, facet_normal, pattern_at(pixel, p.sample_index).xy);
    float confidence = 1 - smoothstep(backward_fade.x, backward_fade.y, dot(direction, to_eye));
    ScreenLine line = line_on_screen(view, position, direction);
    if (!(confidence > 0 && length(line.velocity.xy) * pixel_metres > 1e-3)) return vec4(0);

    line.start = vec3(pixel + 0.5, depth + depth_clearance(view, position, to_eye, facet_normal, pixel_metres));
    const float thickness = (thickness_share * picture_side(view) + trusted_depth_pixels) * pixel_metres;
    const ScreenRay ray = make_screen_ray(view, line, thickness);
    const RayStop stop = follow_ray(p.screen, view, gl_WorkGroupID.z, ray);
    if (!stop.found) return vec4(0);

    // The plane of the triangle that stopped the ray says where, between pixels, it is met.
    const float hit_depth = depth_at(p.screen, view, stop.pixel);
    const vec3 offset = (world_position(view, stop.pixel, hit_depth) - position) / pixel_metres;
    const vec3 hit_normal = facet_normal_at(p.screen, view, stop.pixel);
    const float approach = max(-dot(direction, hit_normal), 1e-3);
    const vec3 met = position + direction * (-dot(offset, hit_normal) / approach * pixel_metres);
    const vec2 middle = stop.pixel + 0.5;
    const vec2 exact = line_on_screen(view, met, direction).start.xy;
    const vec2 place = all(lessThan(abs(exact - middle), vec2(2))) ? exact : middle;

    const float growth = pixel_size(view, view_distance(view, hit_depth)) / pixel_metres;
    const float behind = view_distance(view, ray.start.z + ray.step.z * stop.along) - view_distance(view, hit_depth);
    const float under = behind / pixel_metres * abs(dot(hit_normal, ray_direction(view, stop.pixel)));
    // From behind, only an edge is met.
    const float trusted = trusted_depth_pixels * growth + (approach > 1e-3 ? trusted_depth_share * length(offset) : 0);
    confidence *= (1 - smoothstep(trusted / 2, trusted, under)) * (1 - smoothstep(0.5, 1, behind / thickness));
    confidence *= border_fade(view, place, stop.along) * min(float(most_ray_steps - stop.steps) / 16, 1);

    // The pattern's 16 rays share the lobe, so each stands for a quarter of its width.
    const float alpha = reflector.roughness * reflector.roughness;
    const float blur_pixels = alpha * length(offset) / growth * (reflector.roughness > mirror_roughness ? 0.5 : 1.5);
    const vec3 light = sample_blurred(p.picture, view, place, blur_pixels).rgb;
    return vec4(light, 1) * confidence;
}

void main() {
    const View view = p.screen.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = interleaved_pixel(gl_WorkGroupID.xy, gl_LocalInvocationID.x);
    if (!contains(view, pixel)) return;
    const uvec4 words = p.reflectors.at[pixel_index(view, pixel)];
    if (!is_traced(words)) return;
    const Reflector reflector = unpack_reflector(words);
    const float fade = 1 - smoothstep(0.75 * p.max_roughness, p.max_roughness + 1e-3, reflector.roughness);
    imageStore(images[p.target], view.atlas_offset + pixel, trace(view, pixel, reflector) * fade);
}
