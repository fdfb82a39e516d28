// Choosing directions toward the bright parts of an environment, by warping two random numbers down a quadtree
// (Clarberg and others 2005). Only what exceeds the mean counts, since the BSDF's samples find the rest better (Karlik
// and others 2019, "MIS compensation"). An even sky thus needs no shadow rays.
#ifndef ORIEL_RENDER_PATH_ENVIRONMENT_TREE_GLSL
#define ORIEL_RENDER_PATH_ENVIRONMENT_TREE_GLSL

#include "render/light/environment.glsl"
#include "render/material/bsdf.glsl"
#include "render/path/light_tree_data.h"

vec3 environment_texel(EnvironmentTree tree, ivec2 texel) {
    return texelFetch(textures[nonuniformEXT(tree.panorama)], texel, int(tree.mip)).rgb;
}

// The heights of the top and the bottom of a row of texels.
vec2 row_heights(EnvironmentTree tree, int row) {
    return cos(pi * vec2(row, row + 1) / tree.size.y);
}

float texel_solid_angle(EnvironmentTree tree, int row) {
    return 4 * pi / tree.size.x * sin(pi * (row + 0.5) / tree.size.y) * sin(pi / 2 / tree.size.y);
}

uint entry_of(EnvironmentTree tree, uint level, ivec2 node) {
    return tree.first_entry + first_entry_of_level(level) + (node.y << level) + node.x;
}

float total_weight(EnvironmentTree tree, EnvironmentWeights weights) {
    return dot(weights.at[entry_of(tree, 0, ivec2(0))], vec4(1));
}

// The radiance of a texel, and the density with which its directions are chosen.
vec4 light_of_texel(EnvironmentTree tree, EnvironmentWeights weights, WorldLighting world, ivec2 texel) {
    const vec3 radiance = environment_texel(tree, texel);
    const float excess = brightest(radiance) - weights.at[tree.first_entry].x;
    return vec4(radiance * world.scale, excess > 0 ? excess / max(total_weight(tree, weights), 1e-30) : 0);
}

ivec2 texel_toward(EnvironmentTree tree, WorldLighting world, vec3 direction) {
    return clamp(ivec2(panorama_place(world, direction) * tree.size), ivec2(0), tree.size - 1);
}

// The tree must have some weight.
vec3 choose_direction(EnvironmentTree tree, EnvironmentWeights weights, WorldLighting world, vec2 random,
                      out ivec2 texel) {
    texel = ivec2(0);
    for (uint level = 0; level < tree.depth; ++level) {
        const vec4 children = weights.at[entry_of(tree, level, texel)];
        const vec2 rows = children.xz + children.yw;
        const bool is_upper = choose(random.y, rows.y > 0 ? rows.x / (rows.x + rows.y) : 1);
        const vec2 row = is_upper ? children.xy : children.zw;
        texel = 2 * texel + ivec2(!choose(random.x, row.y > 0 ? row.x / (row.x + row.y) : 1), !is_upper);
    }
    const vec2 heights = row_heights(tree, texel.y);
    const float turns = (texel.x + random.x) / tree.size.x - 0.5 - world.turn;
    return from_panorama_axes(world.is_z_up != 0, on_sphere(turns, mix(heights.x, heights.y, random.y)).xzy);
}

#endif
