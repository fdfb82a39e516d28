// Ambient occlusion by the slices and the cosine-weighted integral of Jimenez and others 2016, "Practical real-time
// strategies for accurate indirect occlusion". In place of two horizons, a slice has a bit for each of 32 sectors, so
// that light passes behind what floats (Therrien and others 2023, "Screen space indirect lighting with visibility
// bitmask").
//
// It writes the blocked share of the cosine-weighted hemisphere in w, and the sum of the blocked directions, so
// weighted, in xyz.
#version 460

#include "render/gbuffer/gbuffer.glsl"
#include "render/screen_space/search.glsl"

layout(local_size_x = 128) in;
layout(push_constant, scalar) uniform Push {
    GtaoParameters p;
};

const int taps_per_side = 6;
layout(constant_id = 3) const bool with_cache = false;

const float automatic_radius = 0.25;  // of the picture's side
// The last tap within the radius falls short of it by half a step on average, so they go that much farther.
const float overshoot = 1 + 1.0 / taps_per_side;
const float sparse_beyond_pixels = 12;
const float least_gap_pixels = 12;  // in depth, between two things in one cell
// A picture does not say how thick things are. They are taken to reach back by this share of the radius, and by this
// many times their distance across the picture, which closes the gaps between the taps on a wall.
const float least_thickness = 0.1;
const float thickness_per_distance = 2;
// What rises from the triangle's plane by less than this slope and these pixels is rounding.
const float least_slope = 0.01;
const float least_height_pixels = 0.1;

struct Receiver {
    ivec2 pixel;
    vec3 position;
    vec3 to_eye;
    vec3 normal;
    vec3 geometric_normal;
    float pixel_metres;
    float radius;
};

// A plane through the eye's ray. Its sectors are even in the sine of the angle from `up`, which weighs them by cosine.
struct Slice {
    vec3 up;       // the normal, projected into it
    vec3 tangent;  // toward its positive side
    float weight;  // the length of that projection
    vec2 eye;      // along `tangent` and `up`
};

Slice make_slice(Receiver receiver, vec3 across) {
    const vec2 normal = vec2(dot(receiver.normal, across), dot(receiver.normal, receiver.to_eye));
    const float weight = length(normal);
    const vec2 unit = normal / weight;
    return Slice(across * unit.x + receiver.to_eye * unit.y, across * unit.y - receiver.to_eye * unit.x, weight,
                 vec2(-unit.x, unit.y));
}

// The bits of the sectors whose sines are less than this one.
uint sectors_below(float sine, float rounding) {
    const uint count = uint(max(sine * 16 + 16 + rounding, 0));
    return count >= 32 ? ~0u : (1u << count) - 1;
}

// From the receiver to the surface at a place in the picture; zero if there is none. A narrow one is no thicker.
vec3 offset_of_tap(ViewRow view, Receiver receiver, vec2 place, bool sparse, inout float thickness) {
    ivec2 pixel = ivec2(floor(place));
    if (any(greaterThanEqual(uvec2(pixel), uvec2(view.size)))) return vec3(0);
    const ivec2 cell = pixel >> coarse_shift;
    const vec2 occluder = p.occluders.at[sparse_index(p.screen, gl_WorkGroupID.z, cell)];
    float depth = occluder.x;
    float width = occluder.y;
    if (sparse) {
        pixel = (cell << coarse_shift) + sparse_offset;
    } else {
        depth = depth_at(p.screen, view, pixel);
        // What its own cell's sample missed is narrower than a cell, or an edge.
        const float gap = view_distance(view, occluder.x) - view_distance(view, depth);
        if (!(occluder.x > 0 && gap < least_gap_pixels * receiver.pixel_metres)) width = coarse_ratio;
    }
    thickness = min(thickness, width * receiver.pixel_metres);
    return depth > 0 ? world_position(view, pixel, depth) - receiver.position : vec3(0);
}

// Taps lie on whole pixels, and so beside the slice. Taking their height from the surface's own plane, not from the
// slice, keeps an open plane at exactly 1.
uint blocked_sectors(Receiver receiver, Slice slice, vec3 offset, float side, float thickness, vec2 noise) {
    const float distance = length(offset);
    const float least_height = least_slope * distance + least_height_pixels * receiver.pixel_metres;
    const vec2 front = vec2(dot(offset, slice.tangent), dot(offset, receiver.normal) / slice.weight);
    const float reach = receiver.radius * mix(0.8, 1.2, noise.x);
    if (!(dot(offset, receiver.geometric_normal) > least_height && front.y > 0 && distance < reach)) return 0;
    const vec2 back = front - slice.eye * thickness;
    const float back_sine = back.y > 0 ? normalize(back).x : side;
    return sectors_below(normalize(front).x, noise.y) ^ sectors_below(back_sine, noise.y);
}

uint search_slice(ViewRow view, Receiver receiver, Slice slice, vec3 across, vec3 noise) {
    const vec2 velocity = line_on_screen(view, receiver.position, across).velocity.xy * receiver.pixel_metres;
    const float speed = length(velocity);
    const float radius_pixels = min(receiver.radius / receiver.pixel_metres * speed, max(view.size.x, view.size.y));
    uint blocked = 0;
    [[unroll]] for (int tap = 0; tap < taps_per_side; ++tap) {
        const float share = (tap + noise.y) / taps_per_side;
        const float pixels = 1 + share * share * radius_pixels;
        [[unroll]] for (int side = -1; side <= 1; side += 2) {
            const vec2 place = vec2(receiver.pixel) + 0.5 + velocity * (side * pixels / speed);
            float thickness =
                least_thickness * receiver.radius + thickness_per_distance * pixels / speed * receiver.pixel_metres;
            const vec3 offset = offset_of_tap(view, receiver, place, pixels > sparse_beyond_pixels, thickness);
            blocked |= blocked_sectors(receiver, slice, offset, side, thickness, noise.xz);
        }
    }
    return blocked;
}

// A sector's solid angle grows with the sine of its angle from the eye's ray, about which the slices turn.
vec4 integrate(Slice slice, uint blocked) {
    vec3 sum = vec3(0);
    [[unroll]] for (int group = 0; group < 8; ++group) {
        const float sine = (group - 3.5) / 4;
        const float cosine = sqrt(1 - sine * sine);
        const float spread = abs(sine * slice.eye.y - cosine * slice.eye.x);
        sum += vec3(sine, cosine, 1) * (bitCount(blocked >> 4 * group & 15) * spread);
    }
    return vec4(slice.tangent * sum.x + slice.up * sum.y, sum.z) * (slice.weight / 16);
}

Receiver receiver_at(ViewRow view, ivec2 pixel, float depth) {
    const vec3 to_eye = -ray_direction(view, pixel);
    vec3 normal = load_surface(p.gbuffer, view.atlas_offset + pixel).normal;
    // Interpolated and mapped normals can face away from the eye.
    normal = normalize(normal + to_eye * max(0.02 - dot(normal, to_eye), 0));
    const float pixel_metres = pixel_size(view, view_distance(view, depth));
    float radius = p.radius > 0 ? p.radius : automatic_radius * picture_side(view) * pixel_metres;
    // The cache knows of all that is farther away than its probes.
    if (with_cache) radius = p.cache_views.at[gl_WorkGroupID.z].probe_pixels * pixel_metres;
    return Receiver(pixel, world_position(view, pixel, depth), to_eye, normal,
                    geometric_normal_at(p.screen, view, pixel), pixel_metres, radius * overshoot);
}

void main() {
    const ViewRow view = p.screen.views.at[gl_WorkGroupID.z];
    const ivec2 traced_pixel = interleaved_traced_pixel(gl_WorkGroupID.xy, gl_LocalInvocationID.x);
    const ivec2 pixel = pixel_of(traced_pixel);
    if (!contains(view, pixel)) return;
    const float depth = depth_at(p.screen, view, pixel);
    if (depth <= 0) return;

    const Receiver receiver = receiver_at(view, pixel, depth);
    const vec3 down = unit_or(cross(view.plane_right, receiver.to_eye), view.forward);
    const vec3 right = cross(receiver.to_eye, down);
    vec3 noise = pattern_at(traced_pixel, view.sample_index);
    vec4 sum = vec4(0);
    for (uint index = 0; index < p.slices; ++index) {
        const float angle = (index + noise.x) * half_turn / p.slices;
        const vec3 across = right * cos(angle) + down * sin(angle);
        const Slice slice = make_slice(receiver, across);
        sum += integrate(slice, search_slice(view, receiver, slice, across, noise));
        noise.y = fract(noise.y + 17.0 / 32);
    }
    imageStore(images[p.target], view.atlas_offset + traced_pixel, sum / p.slices);
}
