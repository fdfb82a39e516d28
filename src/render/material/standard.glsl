// glTF's metal-rough material.
#ifndef ORIEL_RENDER_STANDARD_GLSL
#define ORIEL_RENDER_STANDARD_GLSL

#include "render/material/surface_point.glsl"

const bool any_base_textures = (scene_features & scene_lacks_base_textures) == 0;
const bool any_other_textures = (scene_features & scene_lacks_other_textures) == 0;

// White where the slot is unused.
vec4 sample_slot(SurfacePoint hit, TextureRecord map) {
    return map.image == no_texture ? vec4(1) : sample_map(map, corner_uvs(hit.triangle, map), hit.weights);
}

vec4 base_color(SurfacePoint hit, MaterialRecord material) {
    vec4 color = material.base_color;
    if (has_attribute(hit.triangle, cluster_has_color)) color *= corner_colors(hit.triangle) * hit.weights.at;
    return any_base_textures ? color * sample_slot(hit, material.base_color_texture) : color;
}

// Whether a map neither turns nor mirrors the first set of coordinates.
bool runs_as_uv0(TextureRecord map) {
    const mat3x2 m = map.uv_transform;
    return (map.sampler_and_set & 1) == 0 && m[0].y == 0 && m[1].x == 0 && m[0].x > 0 && m[1].y > 0;
}

// The directions of a normal map's x and y, made square to the normal.
mat2x3 tangent_frame(SurfacePoint hit, mat3x2 uvs, bool as_uv0) {
    vec3 along;
    float turn;
    if (has_attribute(hit.triangle, cluster_has_tangent) &&
        (as_uv0 || !has_attribute(hit.triangle, cluster_tangents_follow_uv0))) {
        const uvec3 words = corner_directions(hit.triangle, cluster_has_tangent);
        along = linear_part(hit.triangle.placement) * (unpack_directions(words) * hit.weights.at);
        turn = ((words.x & 1) != 0 ? -1 : 1) * handedness(hit.triangle.placement);
    } else {
        // Where u grows and, since the map's y is up, where v shrinks.
        const vec2 first = uvs[1] - uvs[0];
        const vec2 second = uvs[2] - uvs[0];
        const float winding = sign(first.x * second.y - first.y * second.x);
        along = hit.edges * vec2(second.y, -first.y) * winding;
        const vec3 up = hit.edges * vec2(second.x, -first.x) * winding;
        turn = dot(cross(hit.normal, along), up) < 0 ? -1 : 1;
    }
    const vec3 tangent = unit_or(along - hit.normal * dot(hit.normal, along), vec3(0));
    return mat2x3(tangent, cross(hit.normal, tangent) * turn);
}

// Of the side that is seen.
vec3 mapped_normal(SurfacePoint hit, TextureRecord map, float scale) {
    if (map.image == no_texture) return hit.normal * hit.side;
    const mat3x2 uvs = corner_uvs(hit.triangle, map);
    const vec3 bump = sample_map(map, uvs, hit.weights).xyz * 2 - 1;
    return unit_or(tangent_frame(hit, uvs, runs_as_uv0(map)) * (bump.xy * scale) + hit.normal * bump.z, hit.normal) *
           hit.side;
}

// All but the base colour.
void read_metal_rough(SurfacePoint hit, MaterialRecord material, inout Surface surface) {
    if (!any_other_textures) {
        surface = Surface(surface.base_color, 1, hit.normal * hit.side, material.roughness, material.metallic,
                          material.emissive, surface.lit, surface.lobed);
        return;
    }
    const vec4 texel = sample_slot(hit, material.metallic_roughness_texture);
    surface.occlusion = mix(1, sample_slot(hit, material.occlusion_texture).r, material.occlusion_strength);
    surface.normal = mapped_normal(hit, material.normal_texture, material.normal_scale);
    surface.roughness = material.roughness * texel.g;
    surface.metallic = material.metallic * texel.b;
    surface.emission = material.emissive * sample_slot(hit, material.emissive_texture).rgb;
}

#endif
