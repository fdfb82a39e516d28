// Fills one level of the quadtrees of some environments, a thread a node.
#version 460
#include "render/path/environment_tree.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    EnvironmentTreeParameters p;
};

// A little over the mean of the light on the two sides of a level surface.
float threshold_of(EnvironmentTree tree) {
    WorldLighting world;
    world.prefiltered = tree.prefiltered;
    return 0.55 * (brightest(sample_band(world, vec2(0.5, 0), band_count - 1)) +
                   brightest(sample_band(world, vec2(0.5, 1), band_count - 1)));
}

void main() {
    const EnvironmentTree tree = p.trees.at[gl_WorkGroupID.z];
    const ivec2 node = ivec2(gl_GlobalInvocationID.xy);
    if (p.height >= tree.depth) return;
    const uint level = tree.depth - 1 - p.height;
    if (max(node.x, node.y) >= 1 << level) return;
    const float threshold = p.height == 0 ? threshold_of(tree) : 0;
    vec4 children = vec4(0);
    for (int index = 0; index < 4; ++index) {
        const ivec2 child = 2 * node + ivec2(index & 1, index >> 1);
        if (p.height > 0) {
            children[index] = dot(p.weights.at[entry_of(tree, level + 1, child)], vec4(1));
        } else if (all(lessThan(child, tree.size))) {
            children[index] =
                max(brightest(environment_texel(tree, child)) - threshold, 0) * texel_solid_angle(tree, child.y);
        }
    }
    p.weights.at[entry_of(tree, level, node)] = children;
    if (p.height == 0 && node == ivec2(0)) p.weights.at[tree.first_entry] = vec4(threshold);
}
