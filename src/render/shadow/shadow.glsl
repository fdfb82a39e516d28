// How much of a light reaches a point. Every bias is in texels of the map or in pixels of the view, never in metres.
#ifndef ORIEL_RENDER_SHADOW_GLSL
#define ORIEL_RENDER_SHADOW_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "render/core/directions.glsl"
#include "render/shadow/depth_histogram.glsl"
#include "render/visibility/geometric_normal.glsl"

// The filter follows the receiver's plane (Isidoro 2006) until the light grazes it by this cosine.
const float least_plane_cosine = 0.1;
// Between these cosines, a step off the surface takes over from that.
const vec2 grazing_cosines = vec2(0.05, 0.3);
const float grazing_offset_texels = 2.5;
// A tap ignores what rises from the receiver's plane by less than this slope, as the other side of a crease does.
const float crease_slope = 0.7;
// The camera and the light see different levels of detail. The camera's error is known for each triangle, but only as
// an estimate. Of the light's only the limit is known, which is seldom reached.
const float camera_error_share = 2;
const float light_error_share = 0.5;
const float rounding_share = 0.1;
const float largest_error_pixels = 8;

struct Receiver {
    vec3 position;
    float ahead;  // along the view's axis
    vec3 normal;
    float pixel_metres;
    float bulge_metres;
    float error_metres;
};

Receiver receiver_at(GeometricNormal geometric, ViewRow view, ivec2 pixel, float depth) {
    const float ahead = view_distance(view, depth);
    const float pixel_metres = pixel_size(view, ahead);
    return Receiver(world_position(view, pixel, depth), ahead, geometric.normal, pixel_metres,
                    geometric.bulge_pixels * pixel_metres, geometric.error_pixels * pixel_metres);
}

// How far above its triangle a ray must start. The triangle's corners were snapped to 1/256 pixel, and the depth is a
// float.
float clearance_of(Receiver receiver) {
    const float snapping_pixels = 0.01;
    const float depth_rounding = 4e-6;
    const vec3 reach = abs(receiver.position);
    return snapping_pixels * receiver.pixel_metres + depth_rounding * max(max(reach.x, reach.y), reach.z) +
           camera_error_share * receiver.error_metres;
}

// The step from a receiver to the point that is looked up. Half of its clearance is along the normal, which shifts
// shadows, and half toward the light, which detaches them.
vec3 bias_of(ShadowAccess access, Receiver receiver, vec3 to_light, float texel_metres) {
    const float errors = camera_error_share * receiver.error_metres +
                         light_error_share * min(access.error_pixels, largest_error_pixels) * texel_metres;
    const float clearance = (errors + rounding_share * (texel_metres + receiver.pixel_metres)) / 2;
    const float cosine = dot(receiver.normal, to_light);
    const float grazing = 1 - smoothstep(grazing_cosines.x, grazing_cosines.y, cosine);
    // The bulge keeps the facets of a smooth mesh out of its terminator (Hanika 2021, "Hacking the shadow terminator").
    const float height = clearance + grazing * (grazing_offset_texels * texel_metres + receiver.bulge_metres);
    return receiver.normal * height + to_light * (clearance / max(cosine, grazing_cosines.y));
}

// A point as a map sees it.
struct Lookup {
    vec2 texel;  // from the map's corner
    float depth;
    float texel_depth;  // what a step of a texel's width toward the light adds to that
    vec2 slope;         // of the receiver, in such steps for each texel right and down
};

// `normal` and `ray` are in the map's axes, and the ray's z is 1.
vec2 slope_of(vec3 normal, vec3 ray) {
    return normal.xy / min(dot(normal, ray), -least_plane_cosine);
}

struct TexelRow {
    vec4 first;
    float last;
};
SHARED_POINTER(TexelRows, TexelRow, 4)

// The weights 1, 2, 2, 1, interpolated. Over any five neighbouring texels they sum to 6.
float filter_weight(float texels) {
    return min(2.5 - abs(texels), 2);
}

// The lit share of 5x5 texels.
float filter_map(Words atlas, uint first_word, int pitch, ivec2 size, Lookup lookup) {
    const vec2 place = clamp(lookup.texel, vec2(2), vec2(size) - 2.01);
    const ivec2 corner = ivec2(place) - 2;
    const vec2 first_offset = -1.5 - fract(place);
    float lit = 0;
    [[unroll]] for (int y = 0; y < 5; ++y) {
        const uint word = first_word + (corner.y + y) * pitch + corner.x;
        const TexelRow row = TexelRows(uint64_t(atlas) + uint64_t(word) * 4).at[0];
        [[unroll]] for (int x = 0; x < 5; ++x) {
            const vec2 offset = first_offset + vec2(x, y);
            const float rise = max(dot(offset, lookup.slope), 0) + crease_slope * (abs(offset.x) + abs(offset.y));
            const bool is_clear = (x < 4 ? row.first[x & 3] : row.last) <= lookup.depth + rise * lookup.texel_depth;
            lit += is_clear ? filter_weight(offset.x) * filter_weight(offset.y) : 0;
        }
    }
    // Rounding must not dim what nothing shades.
    return min(lit * (1.00001 / 36), 1);
}

// How many texels' widths nearer to the sun than the receiver a caster is, at an offset; 0 if there is none.
float caster_height(Words atlas, uint first_word, int pitch, ivec2 size, Lookup lookup, vec2 offset) {
    const vec2 texel = clamp(floor(lookup.texel + offset), vec2(0), vec2(size - 1));
    const vec2 step = texel + 0.5 - lookup.texel;
    const float depth = uintBitsToFloat(atlas.at[first_word + int(texel.y) * pitch + int(texel.x)]);
    const float height = (depth - lookup.depth) * (1 / lookup.texel_depth);
    return height > max(dot(step, lookup.slope), 0) + crease_slope * (abs(step.x) + abs(step.y)) ? height : 0;
}

// Each of these steps turns a direction by the golden angle. With radii that grow as the root of their number, the
// points cover a disc evenly (Vogel 1979).
const mat2 golden_turn = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);

// The same for a sun, whose filter is as wide as the penumbra of the casters that a search finds (Fernando 2005,
// "Percentage-closer soft shadows").
float filter_sun_map(Words atlas, uint first_word, int pitch, ivec2 size, Lookup lookup, float sun_radius) {
    const float least_radius_texels = 2;
    const float most_radius_texels = 32;
    const uint search_taps = 12;
    const uint filter_taps = 24;
    const float angle = 2 * pi * fract(dot(lookup.texel, vec2(75.4877, 56.984)));
    const float reach = min(sun_radius * (1 - lookup.depth) / lookup.texel_depth, most_radius_texels);
    vec2 direction = vec2(cos(angle), sin(angle));
    vec2 casters = vec2(0);  // the sum of their heights, and their count
    if (reach > least_radius_texels) {
        // The taps crowd toward the middle, where narrow penumbras have their casters.
        [[unroll]] for (uint tap = 0; tap < search_taps; ++tap) {
            const float away = reach * ((tap + 0.5) / search_taps);
            const float height = caster_height(atlas, first_word, pitch, size, lookup, direction * away);
            casters += height > 0 && height * sun_radius + least_radius_texels > away ? vec2(height, 1) : vec2(0);
            direction = golden_turn * direction;
        }
    }
    const float radius = min(sun_radius * casters.x / max(casters.y, 1), most_radius_texels);
    if (radius <= least_radius_texels) return filter_map(atlas, first_word, pitch, size, lookup);
    float lit = 0;
    [[dont_unroll]] for (uint first = 0; first < filter_taps; first += 4) {
        [[unroll]] for (uint tap = 0; tap < 4; ++tap) {
            const float away = radius * sqrt((first + tap + 0.5) / filter_taps);
            lit += float(caster_height(atlas, first_word, pitch, size, lookup, direction * away) == 0);
            direction = golden_turn * direction;
        }
    }
    return lit / filter_taps;
}

mat3 axes_of(LightShadow shadow) {
    return mat3(shadow.right, shadow.down, cross(shadow.right, shadow.down));
}

float cascade_visibility(ShadowAccess access, LightShadow shadow, Cascade cascade, uint index, Receiver receiver) {
    const mat3 axes = axes_of(shadow);
    const vec4 point = vec4(receiver.position + bias_of(access, receiver, -axes[2], cascade.texel_metres), 1);
    const Lookup lookup =
        Lookup(vec2(dot(cascade.x, point), dot(cascade.y, point)) + vec2(cascade.size / 2), dot(cascade.z, point),
               -dot(cascade.z.xyz, axes[2]) * cascade.texel_metres, slope_of(receiver.normal * axes, vec3(0, 0, 1)));
    const uint first_word = cascade_word(shadow.first_word, index, shadow.side);
    return filter_sun_map(access.atlas, first_word, shadow.side, cascade.size, lookup, shadow.sun_radius);
}

// Where a point lies in a sun's map of the scene, and its depth there.
vec3 in_scene_map(LightShadow shadow, vec3 position) {
    const vec3 seen = (position - shadow.center) * axes_of(shadow);
    return vec3(seen.xy * shadow.texels_per_metre + shadow.side / 2,
                max((shadow.depth_terms.x - seen.z) / shadow.depth_terms.y, 0));
}

bool is_within(LightShadow shadow, vec2 texel) {
    return all(greaterThanEqual(texel, vec2(0))) && all(lessThan(texel, vec2(shadow.side)));
}

float scene_map_visibility(ShadowAccess access, LightShadow shadow, Receiver receiver) {
    const mat3 axes = axes_of(shadow);
    const float texel_metres = 1 / shadow.texels_per_metre;
    const vec3 place = in_scene_map(shadow, receiver.position + bias_of(access, receiver, -axes[2], texel_metres));
    if (!is_within(shadow, place.xy)) return 1;
    const Lookup lookup =
        Lookup(place.xy, place.z, texel_metres / shadow.depth_terms.y, slope_of(receiver.normal * axes, vec3(0, 0, 1)));
    return filter_sun_map(access.atlas, shadow.first_word, shadow.side, ivec2(shadow.side), lookup, shadow.sun_radius);
}

float sun_visibility(ShadowAccess access, LightShadow shadow, ViewRow view, Receiver receiver) {
    if (shadow.texels_per_metre > 0) return scene_map_visibility(access, shadow, receiver);
    CascadeSets set = CascadeSets(uint64_t(access.atlas) + uint64_t(shadow.first_word) * 4);
    const uint count = set.at[0].count;
    const float bin = bin_at(view, set.at[0].histogram_scale, receiver.ahead);
    uint index = 0;
    while (index < count && bin >= set.at[0].cascades[index].end_bin) ++index;

    // What the last cascade leaves is lit.
    float left = 1;
    float shaded = 0;
    for (; index < count && left > 0; ++index) {
        const Cascade cascade = set.at[0].cascades[index];
        const float weight = left * min((cascade.end_bin - bin) / blended_bins, 1);
        shaded += weight * (1 - cascade_visibility(access, shadow, cascade, index, receiver));
        left -= weight;
    }
    return max(1 - shaded, 0);
}

// By a single texel, for a point in the air, `ahead` along the view's axis. What no cascade holds is lit.
float sun_reaches(ShadowAccess access, LightShadow shadow, ViewRow view, vec3 position, float ahead) {
    if (shadow.texels_per_metre > 0) {
        const vec3 place = in_scene_map(shadow, position);
        if (!is_within(shadow, place.xy)) return 1;
        return uintBitsToFloat(access.atlas.at[shadow.first_word + int(place.y) * shadow.side + int(place.x)]) <=
                       place.z
                   ? 1
                   : 0;
    }
    CascadeSets set = CascadeSets(uint64_t(access.atlas) + uint64_t(shadow.first_word) * 4);
    const float bin = bin_at(view, set.at[0].histogram_scale, ahead);
    uint index = 0;
    while (index < set.at[0].count && bin >= set.at[0].cascades[index].end_bin) ++index;
    if (index == set.at[0].count) return 1;
    const Cascade cascade = set.at[0].cascades[index];
    const vec4 point = vec4(position, 1);
    const ivec2 texel = ivec2(floor(vec2(dot(cascade.x, point), dot(cascade.y, point)))) + cascade.size / 2;
    if (any(greaterThanEqual(uvec2(texel), uvec2(cascade.size)))) return 1;
    const uint word = cascade_word(shadow.first_word, index, shadow.side) + texel.y * shadow.side + texel.x;
    return uintBitsToFloat(access.atlas.at[word]) <= dot(cascade.z, point) ? 1 : 0;
}

// The face of a cube that a direction meets, and its axes; as face_axes in shadow_views.cpp.
uint cube_face(vec3 direction, out mat3 axes) {
    const vec3 size = abs(direction);
    const vec3 axis = size.x >= max(size.y, size.z) ? vec3(1, 0, 0) : size.y >= size.z ? vec3(0, 1, 0) : vec3(0, 0, 1);
    const bool negative = dot(direction, axis) < 0;
    axes = mat3(axis.zxy, axis.yzx, negative ? -axis : axis);
    return uint(axis.y * 2 + axis.z * 4) + (negative ? 1 : 0);
}

// `from_lamp` leads from a point or spot light to the receiver.
float lamp_visibility(ShadowAccess access, LightShadow shadow, Receiver receiver, vec3 from_lamp) {
    mat3 axes = axes_of(shadow);
    const vec3 size = abs(from_lamp);
    const float unbiased = shadow.faces == cube_faces ? max(size.x, max(size.y, size.z)) : dot(from_lamp, axes[2]);
    const vec3 to_light = -normalize(from_lamp);
    const vec3 point = from_lamp + bias_of(access, receiver, to_light, unbiased / shadow.texels_per_metre);
    if (dot(point, to_light) >= 0) return 1;  // within a pixel of the lamp
    const uint face = shadow.faces == cube_faces ? cube_face(point, axes) : 0;
    const vec3 seen = point * axes;
    if (seen.z <= 0) return 1;

    const vec3 ray = seen / seen.z;
    const float inverse_distance = shadow.depth_terms.x / seen.z;
    const Lookup lookup =
        Lookup(ray.xy * shadow.texels_per_metre + shadow.side / 2, inverse_distance - shadow.depth_terms.y,
               inverse_distance / shadow.texels_per_metre, slope_of(receiver.normal * axes, ray));
    return filter_map(access.atlas, shadow.first_word + face * shadow.side * shadow.side, shadow.side,
                      ivec2(shadow.side), lookup);
}

#endif
