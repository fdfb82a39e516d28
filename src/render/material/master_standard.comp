// glTF's metal-rough material.
#version 460

#include "render/material/master.glsl"

// The directions of a normal map's x and y, made square to the normal.
mat2x3 tangent_frame(Hit hit, mat3x2 uvs) {
    vec3 along;
    float turn;
    if (has_attribute(hit.triangle, cluster_has_tangent)) {
        const uvec3 words = corner_directions(hit.triangle, cluster_has_tangent);
        along = linear_part(hit.triangle.placement) * interpolate_direction(words, hit.weights);
        turn = ((words.x & 1) != 0 ? -1 : 1) * handedness(hit.triangle);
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

vec3 mapped_normal(Hit hit, MaterialRecord material) {
    if (material.normal_texture.image == no_texture) return hit.normal;
    const mat3x2 uvs = corner_uvs(hit.triangle, material.normal_texture);
    const vec3 bump = sample_map(material.normal_texture, uvs, hit.weights).xyz * 2 - 1;
    return unit_or(tangent_frame(hit, uvs) * (bump.xy * material.normal_scale) + hit.normal * bump.z, hit.normal);
}

Surface evaluate(Hit hit, MaterialRecord material) {
    const vec4 finish = sample_slot(hit, material.metallic_roughness_texture);
    Surface surface;
    surface.base_color = base_color(hit, material);
    surface.occlusion = mix(1, sample_slot(hit, material.occlusion_texture).r, material.occlusion_strength);
    surface.normal = mapped_normal(hit, material) * hit.side;
    surface.roughness = material.roughness * finish.g;
    surface.metallic = material.metallic * finish.b;
    surface.emission = material.emissive * sample_slot(hit, material.emissive_texture).rgb;
    surface.lit = true;
    return surface;
}
