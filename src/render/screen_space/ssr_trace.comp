// One reflected ray for each pixel, drawn from its lobe. It writes the light that the ray meets times a confidence,
// and that confidence.
#version 460

#include "gpu/heap.glsl"
#include "render/core/blur_pyramid.glsl"
#include "render/lighting/reflector.glsl"
#include "render/screen_space/screen_ray.glsl"
#include "render/screen_space/search.glsl"
#include "render/shadow/shadow.glsl"
#include "render/visibility/queue_append.glsl"

// Where not every pixel is a traced_pixel, mirrors have a pass of their own, with a thread for each pixel.
layout(constant_id = 3) const bool for_mirrors = false;

layout(constant_id = 4) const bool falls_back = false;

layout(local_size_x = 128) in;
layout(push_constant, scalar) uniform Push {
    TraceParameters p;
};

// Shares of the picture's side.
const float thickness_share = 0.08;
const float border_share = 0.06;
// A ray that enters an outline from behind is taken to meet a hidden side, unless it lies deeper than this many widths.
const float depth_per_width = 4;
// Filtering mixes this much of an outline with what lies beside it. It is known by these cosines to the eye.
const float rim_pixels = 1.5;
const vec2 rim_cosines = vec2(0.15, 0.4);
const float largest_slope = 8;  // pixels of depth that still count as a pixel's own surface
const int mirror_steps = 192;
// A wide lobe shows little of what is far.
const vec2 rough_steps = vec2(64, 28);
const vec2 stepped_roughness = vec2(0.2, 0.45);
// Cosines to the eye. A ray toward it mostly meets the far sides of things.
const vec2 backward_fade = vec2(0.6, 0.95);
// The lobe's farthest rays would each show as a ghost.
const float lobe_share = 0.94;
// The strength of a lobe over its alpha. In a faint and wide one, the cache's light cannot be told from a ray's.
const vec2 worth_a_ray = vec2(0.4, 0.8);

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

vec3 draw_ray(Reflector reflector, vec3 to_eye, vec3 geometric_normal, vec2 noise) {
    vec3 normal = normalize(reflector.normal + to_eye * max(0.02 - dot(reflector.normal, to_eye), 0));
    if (!is_mirror(reflector)) {
        normal = draw_facet(normal, to_eye, reflector.roughness * reflector.roughness, noise);
    }
    const vec3 ray = reflect(-to_eye, normal);
    return dot(ray, geometric_normal) < 0 ? reflect(ray, geometric_normal) : ray;
}

// A pixel's depth is flat, so on a slant its corner stands out from the surface. Rays start that much nearer the eye.
float depth_clearance(ViewRow view, vec3 position, vec3 to_eye, vec3 geometric_normal, float pixel_metres) {
    const float cosine = max(dot(geometric_normal, to_eye), 0.02);
    const float metres = pixel_metres * (0.75 * sqrt(max(1 - cosine * cosine, 0)) / cosine + 0.1);
    return line_on_screen(view, position, to_eye).velocity.z * metres;
}

// A short ray near a border is not about to leave the picture, so the margin follows its length.
float border_fade(ViewRow view, vec2 place, float along) {
    const vec2 room = min(place, view.size - place);
    return smoothstep(0, min(border_share * picture_side(view), along / 2), min(room.x, room.y));
}

struct Meeting {
    vec2 place;
    float confidence;
    float length_pixels;  // of the ray, as large as it would look there
    float blur_pixels;
};

// In metres along the view's axis; negative if the ray is in front.
float depth_behind(ViewRow view, ScreenRay ray, float along, float depth) {
    return view_distance(view, max(ray.start.z + ray.step.z * along, 1e-30)) - view_distance(view, depth);
}

Meeting meet(ViewRow view, ScreenRay ray, RayStop stop, vec3 position, vec3 direction) {
    const float depth = depth_at(p.screen, view, stop.pixel);
    const float pixel_metres = pixel_size(view, view_distance(view, depth));
    const vec3 offset = (world_position(view, stop.pixel, depth) - position) / pixel_metres;
    const vec3 normal = geometric_normal_at(p.screen, view, stop.pixel);
    const float behind = depth_behind(view, ray, stop.along, depth) / pixel_metres;
    const float facing = abs(dot(normal, ray_direction(view, stop.pixel)));

    // The triangle's plane says where, between pixels, it is met.
    const float reach = dot(offset, normal) / min(dot(direction, normal), -1e-3) * pixel_metres;
    const vec2 exact = line_on_screen(view, position + direction * reach, direction).start.xy;
    const float exact_along = dot(exact - ray.start.xy, ray.step.xy);
    const float along = abs(exact_along - stop.along) < 2 ? exact_along : stop.along;

    // An outline's own pixels differ too much from their neighbours to stand for a hidden side: they would streak.
    const float hidden = max(behind - min(2 / facing, largest_slope), 0) / depth_per_width;
    const float rim = max(1 - smoothstep(rim_cosines.x, rim_cosines.y, facing), min(4 * hidden, 1));
    const float inward = hidden + rim * rim_pixels;
    const vec2 place = ray.start.xy + ray.step.xy * min(max(along + inward, rim_pixels), ray.end);
    if (hidden == 0) return Meeting(place, 1, length(offset), 0);
    const float inner = depth_at(p.screen, view, clamp(ivec2(place), ivec2(0), view.size - 1));
    const float buried = inner > 0 ? depth_behind(view, ray, along + inward, inner) : -1;
    const float doubt = max(buried, behind * pixel_metres) / ray.thickness;
    return Meeting(place, buried > 0 ? 1 - smoothstep(0.3, 1, doubt) : 0, length(offset), hidden / 3);
}

vec4 trace(ViewRow view, ivec2 pixel, Reflector reflector, vec3 direction) {
    const float depth = depth_at(p.screen, view, pixel);
    const vec3 position = world_position(view, pixel, depth);
    const vec3 to_eye = -ray_direction(view, pixel);
    const vec3 geometric_normal = geometric_normal_at(p.screen, view, pixel);
    const float pixel_metres = pixel_size(view, view_distance(view, depth));
    float confidence = 1 - smoothstep(backward_fade.x, backward_fade.y, dot(direction, to_eye));
    ScreenLine line = line_on_screen(view, position, direction);
    if (!(confidence > 0 && length(line.velocity.xy) * pixel_metres > 1e-3)) return vec4(0);

    line.start = vec3(pixel + 0.5, depth + depth_clearance(view, position, to_eye, geometric_normal, pixel_metres));
    const float thickness = (thickness_share * picture_side(view) + 2) * pixel_metres;
    const ScreenRay ray = make_screen_ray(view, line, thickness);
    const float roughening = smoothstep(stepped_roughness.x, stepped_roughness.y, reflector.roughness);
    const int steps = is_mirror(reflector) ? mirror_steps : int(mix(rough_steps.x, rough_steps.y, roughening));
    const RayStop stop = follow_ray(p.screen, view, gl_WorkGroupID.z, ray, steps);
    if (!stop.found) return vec4(0);

    const Meeting met = meet(view, ray, stop, position, direction);
    confidence *= met.confidence * border_fade(view, met.place, stop.along) *
                  min(4.0 * stop.steps_left / min(steps, rough_steps.x), 1);

    // The pattern's 16 rays share the lobe, so each stands for a quarter of its width.
    const float alpha = reflector.roughness * reflector.roughness;
    const float lobe_pixels = alpha * met.length_pixels * (is_mirror(reflector) ? 1.5 : 0.5);
    const vec3 light = sample_blurred(p.picture, view, met.place, max(lobe_pixels, met.blur_pixels)).rgb;
    return vec4(light, 1) * confidence;
}

void leave_to_ray(ViewRow view, ivec2 pixel, ivec2 place, Reflector reflector, vec3 direction, float share) {
    const float alpha = reflector.roughness * reflector.roughness;
    const float strength = max(max(reflector.weight.r, reflector.weight.g), reflector.weight.b);
    share *= smoothstep(worth_a_ray.x, worth_a_ray.y, strength / max(alpha, 1e-6));
    uint index;
    if (!reserve_one(p.fallback, share > 0.004, index)) return;
    const GeometricNormal geometric = unpack_geometric_normal(p.screen.geometric_normals.at[pixel_index(view, pixel)]);
    const Receiver receiver = receiver_at(geometric, view, pixel, depth_at(p.screen, view, pixel));
    ReflectionRays(p.fallback.items).at[index] =
        ReflectionRay(receiver.position + receiver.normal * clearance_of(receiver),
                      gl_WorkGroupID.z | (for_mirrors ? reflection_to_second_image : 0), direction,
                      pack_pixel(view.atlas_offset + place), vec3(share), alpha, vec3(0), 0);
}

void main() {
    const ViewRow view = p.screen.views.at[gl_WorkGroupID.z];
    const uvec2 tile = gl_WorkGroupID.xy * uvec2(mirror_tile_width, mirror_tile_height);
    const ivec2 place = for_mirrors ? ivec2(tile + uvec2(gl_LocalInvocationID.x / mirror_tile_height,
                                                         gl_LocalInvocationID.x % mirror_tile_height))
                                    : interleaved_traced_pixel(gl_WorkGroupID.xy, gl_LocalInvocationID.x);
    const ivec2 pixel = for_mirrors ? place : pixel_of(place);
    if (!contains(view, pixel)) return;
    const uvec4 words = p.reflectors.at[pixel_index(view, pixel)];
    if (!is_traced(words)) return;
    const Reflector reflector = unpack_reflector(words);
    if (search_shift != 0 && is_mirror(reflector) != for_mirrors) return;
    const float fade = 1 - smoothstep(0.75 * p.max_roughness, p.max_roughness + 1e-3, reflector.roughness);
    const vec3 direction = draw_ray(reflector, -ray_direction(view, pixel), geometric_normal_at(p.screen, view, pixel),
                                    pattern_at(place, view.sample_index).xy);
    const vec4 found = trace(view, pixel, reflector, direction);
    imageStore(images[p.target], view.atlas_offset + place, found * fade);
    if (falls_back) leave_to_ray(view, pixel, place, reflector, direction, (1 - found.a) * fade);
}
