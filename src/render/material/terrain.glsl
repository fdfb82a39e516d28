// The master material of terrain: layers by rules and paint, projected from above or, on cliffs, from the sides.
#ifndef ORIEL_RENDER_TERRAIN_GLSL
#define ORIEL_RENDER_TERRAIN_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "render/material/surface_point.glsl"
#include "render/scene/terrain/terrain_record_data.h"

const float least_layer_share = 0.02;
// A second reading of each texture, this much larger, gives distant ground its features.
const float broad_tiles = 13.7;

// A point of the terrain, and how it moves from one pixel to the next.
struct GroundPoint {
    mat3 place;
    vec3 normal;
    vec3 planes;  // the shares of the projections along X, Y and Z
    uint filtering;
};

// Weighted sums.
struct GroundSample {
    vec3 color;
    float height;
    vec3 tilt;  // of the normal
    float roughness;
    float weight;
};

vec4 sample_ground(uint image, uint filtering, mat3x2 uv, vec4 otherwise) {
    if (image == no_texture) return otherwise;
    return textureGrad(nonuniformEXT(sampler2D(textures[nonuniformEXT(image)], samplers[nonuniformEXT(filtering)])),
                       uv[0], uv[1], uv[2]);
}

// The ways of a texture's u and v, in a projection along an axis.
mat2x3 plane_axes(uint axis) {
    return axis == 1 ? mat2x3(1, 0, 0, 0, 0, 1) : mat2x3(axis / 2, 0, 1 - axis / 2, 0, -1, 0);
}

// Noise cuts the plane into winding bands, and each band shifts the texture, and on level ground turns it, by its own
// amount. Two bands meet in a narrow blend. After Quilez, "Texture repetition".
GroundSample sample_plane(LayerRecord layer, GroundPoint point, uint axis) {
    const mat2x3 axes = plane_axes(axis);
    const mat3x2 uv = transpose(axes) * point.place * layer.tiles_per_metre;
    const float band =
        3 * value_noise(uv[0].x * 0.3, uv[0].y * 0.3, 1) + value_noise(uv[0].x * 1.1, uv[0].y * 1.1, 2) / 4;
    const float crossing = ease((fract(band) - 0.35) / 0.3);
    GroundSample sum = GroundSample(vec3(0), 0, vec3(0), 0, 0);
    vec3 broad_color = vec3(1);
    vec3 broad_tilt = vec3(0);
    [[dont_unroll]] for (int tap = 0; tap < 3; ++tap) {
        const bool is_broad = tap == 2;
        const float share = is_broad ? layer.variation : tap == 0 ? 1 - crossing : crossing;
        if (share == 0) continue;
        const int number = is_broad ? 99 : int(floor(band)) + tap;
        const float angle = axis == 1 ? 3.14 * lattice_value(number, 0, 3) : 0;
        const mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
        mat3x2 turned = turn * uv * (is_broad ? 1 / broad_tiles : 1);
        turned[0] += vec2(lattice_value(number, 1, 3), lattice_value(number, 2, 3));
        const vec4 color = sample_ground(layer.color_image, point.filtering, turned, vec4(1)) * vec4(layer.color, 1);
        const vec2 bump = sample_ground(layer.normal_image, point.filtering, turned, vec4(0.5)).xy * 2 - 1;
        const vec3 tilt = axes * (vec2(bump.x, -bump.y) * turn) * layer.normal_scale;
        if (is_broad) {
            broad_color = mix(vec3(1), min(color.rgb / max(layer.mean_color, 1e-3), 3), share);
            broad_tilt = tilt * share;
            continue;
        }
        const float weight = share * (0.1 + color.a * color.a);
        const float roughness = sample_ground(layer.roughness_image, point.filtering, turned, vec4(1)).g;
        sum = GroundSample(sum.color + color.rgb * weight, sum.height + color.a * weight, sum.tilt + tilt * weight,
                           sum.roughness + roughness * weight, sum.weight + weight);
    }
    return GroundSample(sum.color / sum.weight * broad_color, sum.height / sum.weight,
                        sum.tilt / sum.weight + broad_tilt, sum.roughness / sum.weight * layer.roughness, 1);
}

// Where layers share a pixel, the one whose texture stands higher shows more.
void add_layer(inout GroundSample sum, LayerRecord layer, uint index, GroundPoint point, float share) {
    const vec2 place = point.place[0].xz * layer.tiles_per_metre / 60;
    const float shade = max(1 + layer.variation * patch_noise(place.x, place.y, max_terrain_layers + index), 0);
    [[dont_unroll]] for (uint axis = 0; axis < 3; ++axis) {
        const float plane = axis == 0 ? point.planes.x : axis == 1 ? point.planes.y : point.planes.z;
        if (plane == 0) continue;
        const GroundSample one = sample_plane(layer, point, axis);
        const float standing = (0.5 + one.height) * (0.5 + one.height);
        const float weight = (share - least_layer_share) * plane * standing * standing;
        sum = GroundSample(sum.color + one.color * shade * weight, 0, sum.tilt + one.tilt * weight,
                           sum.roughness + one.roughness * weight, sum.weight + weight);
    }
}

// A chunk is replaced where the texels of its normals are two pixels wide. Read no sharper than that, its children's
// show the same.
GroundPoint ground_point(SurfacePoint hit, TextureRecord normals, TerrainRecord terrain) {
    const mat3x2 steps = mat3x2(hit.weights.at.yz, hit.weights.right.yz, hit.weights.down.yz);
    mat3 place = edges_of(hit.triangle.object) * steps;
    place[0] += hit.triangle.object[0];
    mat3x2 uv = normals.uv_transform * mat3(place[0].xz, 1, place[1].xz, 0, place[2].xz, 0);
    const float blur = 2 / hit.gradient_scale;
    uv = mat3x2(uv[0], uv[1] * blur, uv[2] * blur);
    const vec3 texel = sample_ground(normals.image, normals.sampler_and_set / 2, uv, vec4(0)).xyz;
    const vec3 normal = unit_or(texel * (255.0 / 127) - 1, vec3(0, 1, 0));
    place[0] += terrain.origin;
    const vec3 facing = max(abs(normal) / max(max(abs(normal.x), abs(normal.y)), abs(normal.z)) - 0.75, 0);
    return GroundPoint(place, normal, facing * facing / dot(facing, facing), terrain.layer_sampler);
}

vec4 painted_weights(TerrainRecord terrain, uint map, vec3 place) {
    const uint image = map < 2    ? (map == 0 ? terrain.weights.x : terrain.weights.y)
                       : map == 2 ? terrain.weights.z
                                  : terrain.weights.w;
    const vec2 uv = place.xz * terrain.weights_scale + 0.5;
    return sample_ground(image, clamp_sampler, mat3x2(uv, vec2(0), vec2(0)), vec4(0));
}

// The shares are those of TerrainData::weights_at.
Surface terrain_surface(SurfacePoint hit, MaterialRecord material) {
    const TerrainRecord terrain = TerrainRecords(material.more).at[0];
    LayerRecords layers = LayerRecords(material.more + terrain_record_bytes);
    const GroundPoint point = ground_point(hit, material.normal_texture, terrain);
    const vec3 place = point.place[0];
    const float slope = acos(min(point.normal.y, 1));

    float painted = 0;
    for (uint map = 0; map * layers_per_map < terrain.layer_count; ++map)
        painted += dot(painted_weights(terrain, map, place), vec4(1));
    float left = max(1 - painted, 0);
    GroundSample sum = GroundSample(vec3(0), 0, vec3(0), 0, 0);
    for (uint index = terrain.layer_count; index-- > 0;) {
        float share = left;
        if (index > 0 && left > 0) share *= layer_cover(layers.at[index].rule, index, place.x, place.y, place.z, slope);
        left -= share;
        if (painted > 0) {
            share += dot(painted_weights(terrain, index / layers_per_map, place),
                         vec4(equal(uvec4(0, 1, 2, 3), uvec4(index % layers_per_map)))) /
                     max(painted, 1);
        }
        if (share > least_layer_share) add_layer(sum, layers.at[index], index, point, share);
    }
    const vec3 tilt = sum.tilt / sum.weight;
    return Surface(min(sum.color / sum.weight, 1), 1, normalize(point.normal * (1 - dot(point.normal, tilt)) + tilt),
                   sum.roughness / sum.weight, 0, vec3(0), true, false);
}

#endif
