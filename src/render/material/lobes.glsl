// glTF's material extensions.
#ifndef ORIEL_RENDER_LOBES_GLSL
#define ORIEL_RENDER_LOBES_GLSL

#include "render/material/standard.glsl"

void read_anisotropy(SurfacePoint hit, LobesRecord record, TextureRecord normals, inout Lobes lobes) {
    const TextureRecord map = record.anisotropy_texture;
    const vec3 texel = map.image == no_texture ? vec3(1, 0.5, 1) : sample_slot(hit, map).rgb;
    const vec2 turn = record.anisotropy_direction;
    const vec2 direction = mat2(turn, -turn.y, turn.x) * (texel.xy * 2 - 1);
    const mat3x2 uvs = normals.image == no_texture ? set_uvs(hit.triangle, map.sampler_and_set & 1)
                                                   : corner_uvs(hit.triangle, normals);
    const bool as_uv0 = normals.image == no_texture ? (map.sampler_and_set & 1) == 0 : runs_as_uv0(normals);
    lobes.tangent = unit_or(tangent_frame(hit, uvs, as_uv0) * direction, unit_or(hit.edges[0], vec3(1, 0, 0)));
    lobes.anisotropy = record.anisotropy * texel.b;
}

Lobes read_lobes(SurfacePoint hit, LobesRecord record, TextureRecord normals) {
    Lobes lobes = no_lobes;
    lobes.ior = record.ior;
    lobes.specular = record.specular * sample_slot(hit, record.specular_texture).a;
    lobes.specular_color = record.specular_color * sample_slot(hit, record.specular_color_texture).rgb;
    lobes.clearcoat = record.clearcoat * sample_slot(hit, record.clearcoat_texture).r;
    lobes.clearcoat_roughness = record.clearcoat_roughness * sample_slot(hit, record.clearcoat_roughness_texture).g;
    lobes.clearcoat_normal = mapped_normal(hit, record.clearcoat_normal_texture, record.clearcoat_normal_scale);
    lobes.sheen_color = record.sheen_color * sample_slot(hit, record.sheen_color_texture).rgb;
    lobes.sheen_roughness = record.sheen_roughness * sample_slot(hit, record.sheen_roughness_texture).a;
    if (record.anisotropy > 0) read_anisotropy(hit, record, normals, lobes);
    lobes.iridescence = record.iridescence * sample_slot(hit, record.iridescence_texture).r;
    lobes.iridescence_ior = record.iridescence_ior;
    lobes.iridescence_thickness = mix(record.iridescence_thickness.x, record.iridescence_thickness.y,
                                      sample_slot(hit, record.iridescence_thickness_texture).g);
    lobes.diffuse_transmission = record.diffuse_transmission * sample_slot(hit, record.diffuse_transmission_texture).a;
    lobes.diffuse_transmission_color =
        record.diffuse_transmission_color * sample_slot(hit, record.diffuse_transmission_color_texture).rgb;
    lobes.transmission = record.transmission * sample_slot(hit, record.transmission_texture).r;
    lobes.thickness = record.thickness * sample_slot(hit, record.thickness_texture).g * hit.triangle.placement.scale;
    lobes.attenuation = attenuation_of(record.attenuation_color, record.attenuation_distance);
    lobes.dispersion = record.dispersion;
    return lobes;
}

#endif
