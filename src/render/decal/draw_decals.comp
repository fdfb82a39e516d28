// Fills the DBuffer: each pixel lays the decals whose boxes hold it over each other, from the lowest up.
#version 460

#include "render/decal/dbuffer.glsl"
#include "render/decal/decal_pass_data.h"
#include "render/light/light_grid.glsl"
#include "render/visibility/pixel_point.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    DrawDecalsParameters p;
};

// The surface under a pixel, on the side that is seen.
struct Ground {
    vec3 face;     // the normal of its triangle
    vec3 normal;   // of its vertices
    mat2x3 steps;  // to the next pixel right and down, within the triangle's plane, whatever those pixels show
};

Ground find_ground(ViewRow view, ivec2 pixel, uint id, float ahead) {
    SurfacePoint hit = surface_point_at_pixel(p.scene, view, p.visible.at[slot_of(id)], id, pixel);
    const vec3 ray = ray_direction(view, pixel);
    const vec3 across = unit_or(cross(hit.edges[0], hit.edges[1]), ray);
    const vec3 face = dot(across, ray) > 0 ? -across : across;
    const mat2x3 aside = mat2x3(view.plane_right, view.plane_down) * (view.orthographic != 0 ? 1 : ahead);
    const vec2 along_ray = face * aside / min(dot(face, ray), -1e-4);
    return Ground(face, hit.normal * hit.side, (aside - outerProduct(ray, along_ray)) * view.gradient_scale);
}

// Falls evenly with the angle of the triangle. Vertex normals that nearly agree with it round off its facets.
float angle_fade(DecalRecord decal, Ground ground) {
    const float trust = smoothstep(cos(radians(30)), cos(radians(15)), dot(ground.face, ground.normal));
    const vec3 normal = mix(ground.face, ground.normal, trust);
    const float angle = atan(length(cross(normal, decal.backward)), dot(normal, decal.backward));
    if (angle <= decal.fade_radians.x) return 1;
    return clamp((decal.fade_radians.y - angle) / max(decal.fade_radians.y - decal.fade_radians.x, 1e-6), 0, 1);
}

// The columns of `uvs` are the coordinates, and their changes to the right and down.
vec4 read_map(TextureRecord map, mat3x2 uvs) {
    if (map.image == no_texture) return vec4(1);
    return textureGrad(
        nonuniformEXT(sampler2D(textures[nonuniformEXT(map.image)], samplers[nonuniformEXT(map.sampler_and_set / 2)])),
        map.uv_transform * vec3(uvs[0], 1), map.uv_transform * vec3(uvs[1], 0), map.uv_transform * vec3(uvs[2], 0));
}

// The bumps stand on the surface, with the decal's own right and up.
vec3 bumped_normal(DecalRecord decal, vec3 normal, vec3 bump) {
    const vec3 tangent = unit_or(decal.right - normal * dot(normal, decal.right), vec3(0));
    const vec3 across = cross(normal, tangent);
    return unit_or(mat3(tangent, dot(across, decal.up) < 0 ? -across : across, normal) * bump, normal);
}

void lay(DecalRecord decal, vec3 in_box, Ground ground, inout Coat coat) {
    const float fade = angle_fade(decal, ground);
    if (fade == 0) return;
    const MaterialRecord material = p.scene.materials.at[decal.material];
    const mat2x3 steps = decal.box_from_offset * ground.steps;
    const vec2 flip = vec2(1, -1);  // v runs down
    const mat3x2 uvs = mat3x2(in_box.xy * flip + 0.5, steps[0].xy * flip, steps[1].xy * flip);
    const vec4 color = material.base_color * read_map(material.base_color_texture, uvs);
    const float alpha = material.alpha_cutoff > 0 ? step(material.alpha_cutoff, color.a) : color.a;
    if (alpha == 0) return;

    vec3 covers = decal.opacities * alpha * fade;
    coat.color = mix(coat.color, color.rgb, covers.x);
    if (material.normal_texture.image == no_texture) covers.y = 0;
    if (covers.y > 0) {
        const vec3 bump = (read_map(material.normal_texture, uvs).xyz * 2 - 1) * vec3(vec2(material.normal_scale), 1);
        coat.normal = mix(coat.normal, bumped_normal(decal, ground.normal, bump), covers.y);
    }
    const float roughness = material.roughness * read_map(material.metallic_roughness_texture, uvs).g;
    coat.roughness = mix(coat.roughness, roughness, covers.z);
    coat.coverage = mix(coat.coverage, vec3(1), covers);
}

Coat gather_decals(ViewRow view, uint view_index, ivec2 pixel, uint id, float depth) {
    const DecalRun run = p.runs.at[view_index];
    const float ahead = view_distance(view, depth);
    const vec3 position = world_position(view, pixel, depth);
    const LightCluster cluster = uint64_t(p.layouts) == 0
                                     ? every_light(run.count)
                                     : cluster_at(p.layouts.at[view_index], view, pixel, ahead, run.count);
    Coat coat = no_coat;
    Ground ground;
    bool has_ground = false;  // most pixels lie in no box, and never fetch their triangle
    for (uint group = 0; group * 32 < cluster.light_words; ++group) {
        for (uint words = words_of(cluster, p.masks, group); words != 0; words &= words - 1) {
            const uint word = group * 32 + findLSB(words);
            for (uint bits = lights_of(cluster, p.masks, word); bits != 0; bits &= bits - 1) {
                const DecalRecord decal = p.decals.at[run.first + word * 32 + findLSB(bits)];
                const vec3 in_box =
                    decal.box_from_offset * (position - from_origin(view, decal.center_high, decal.center_low));
                if (!all(lessThanEqual(abs(in_box), vec3(0.5)))) continue;
                if (!has_ground) ground = find_ground(view, pixel, id, ahead);
                has_ground = true;
                lay(decal, in_box, ground, coat);
            }
        }
    }
    return coat;
}

void main() {
    const ViewRow view = p.views.at[gl_GlobalInvocationID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uvec2 words = p.visibility.at[pixel_index(view, pixel)];
    const float depth = uintBitsToFloat(words.y);
    if (depth <= 0) return;
    store_coat(p.dbuffer, view.atlas_offset + pixel,
               gather_decals(view, gl_GlobalInvocationID.z, pixel, words.x, depth));
}
