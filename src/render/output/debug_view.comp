// False-colour pictures of what the pipeline did. Colours are chosen as they should appear on screen.
#version 460

#include "render/gbuffer/gbuffer.glsl"
#include "render/lighting/lighting_data.h"
#include "render/output/output_data.h"
#include "render/visibility/triangle.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    DebugParameters p;
};

uint scramble(uint seed) {
    seed = (seed ^ seed >> 16) * 0x45d9f3bu + 0x9e3779b9u;
    seed = (seed ^ seed >> 15) * 0x45d9f3bu;
    return seed ^ seed >> 16;
}

vec3 random_color(uint seed) {
    return 0.2 + 0.8 * unpackUnorm4x8(scramble(seed)).rgb;
}

// From blue at 0 through green to red at 1.
vec3 heat(float amount) {
    return clamp(1.5 - abs(4 * mix(0.1, 0.9, clamp(amount, 0, 1)) - vec3(3, 2, 1)), 0, 1);
}

vec3 from_srgb(vec3 color) {
    return mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, lessThan(color, vec3(0.04045)));
}

float area_in_pixels(mat3x4 clip) {
    const vec3 w = transpose(clip)[3];
    if (min(min(w.x, w.y), w.z) <= 0) return 1e9;
    const vec2 a = clip[0].xy / w.x;
    return abs(determinant(mat2(clip[1].xy / w.y - a, clip[2].xy / w.z - a))) / 2;
}

vec3 geometry_color(ViewRow view, ivec2 pixel, uvec2 word) {
    const VisibleCluster visible = p.visible.at[slot_of(word.x)];
    Triangle triangle = fetch_triangle(p.scene, view, visible, triangle_of(word.x));
    const Identity identity = fetch_identity(p.scene, visible.instance);
    const uint object = scramble(identity.object_id) + identity.part;
    const uint cluster = scramble(object) + triangle.cluster.header.index;
    switch (p.shown) {
        case show_clusters:
            return random_color(cluster);
        case show_triangles:
            return random_color(scramble(cluster) + triangle_of(word.x));
        case show_instances:
            return random_color(object);
        case show_materials:
            return random_color(p.scene.materials.at[triangle.placement.material].fingerprint);
        case show_lod_level:
            return heat(float(lod_level(triangle.cluster.header)) / 12);
        case show_triangle_size:
            return heat(1 - log2(max(area_in_pixels(triangle.clip), 1)) / 10);
        case show_overdraw:
            return heat(float(p.overdraw.at[pixel_index(view, pixel)] - 1) / 8);
        default:
            // A band for each doubling of distance, which reads at any scale.
            return vec3(1 - 0.8 * fract(log2(max(view_distance(view, uintBitsToFloat(word.y)), 1e-30))));
    }
}

float openness(Surface surface, ivec2 texel) {
    if (p.occlusion == no_occlusion) return surface.occlusion;
    return clamp(1 - texelFetch(textures[p.occlusion], texel, 0).w, 0, surface.occlusion);
}

vec3 surface_color(ivec2 texel) {
    const Surface surface = load_surface(p.gbuffer, texel);
    switch (p.shown) {
        case show_base_color:
            return surface.base_color;
        case show_normal:
            return from_srgb(surface.normal * 0.5 + 0.5);
        case show_roughness:
            return from_srgb(vec3(surface.roughness));
        case show_metallic:
            return from_srgb(vec3(surface.metallic));
        case show_occlusion:
            return from_srgb(vec3(openness(surface, texel)));
        default:
            return surface.emission;
    }
}

void main() {
    const ViewRow view = p.views.at[gl_GlobalInvocationID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const ivec2 texel = view.atlas_offset + pixel;
    const uvec2 word = p.visibility.at[pixel_index(view, pixel)];
    vec3 color = vec3(0);
    if (word.y != 0) {
        const bool of_surface = p.shown >= show_base_color && p.shown <= show_emissive;
        color = of_surface ? surface_color(texel) : from_srgb(geometry_color(view, pixel, word));
    }
    imageStore(images[p.target], texel, vec4(color, word.y != 0 ? 1 : p.background_alpha));
}
