// Finding the lights of a pixel's cluster. See GridLayout.
#ifndef ORIEL_RENDER_LIGHT_GRID_GLSL
#define ORIEL_RENDER_LIGHT_GRID_GLSL

#include "render/light/light_data.h"

// The first and the last slice have no outer end.
uint slice_at(GridLayout grid, ViewRow view, float ahead) {
    const float warped = view.orthographic != 0 ? ahead : log2(max(ahead, 1e-30));
    return uint(clamp((warped - grid.slice_start) * grid.slice_scale, 0, grid.slabs.z - 1));
}

struct LightCluster {
    uvec3 slabs;  // where the masks of its column, its row and its slice begin
    uint light_words;
    uint light_count;
    bool culled;  // if not, it has every light
};

LightCluster every_light(uint light_count) {
    return LightCluster(uvec3(0), (light_count + 31) / 32, light_count, false);
}

LightCluster cluster_at(GridLayout grid, ViewRow view, ivec2 pixel, float ahead, uint light_count) {
    if (grid.light_words == 0) return every_light(light_count);
    const uvec3 slabs = uvec3(uvec2(pixel) / grid_tile_size, slice_at(grid, view, ahead)) +
                        uvec3(0, grid.slabs.x, grid.slabs.x + grid.slabs.y);
    return LightCluster(grid.first_word + slabs * slab_words(grid.light_words), grid.light_words, light_count, true);
}

uint shared_bits(Words masks, uvec3 words) {
    return masks.at[words.x] & masks.at[words.y] & masks.at[words.z];
}

uint first_bits(uint count) {
    return count >= 32 ? ~0u : (1u << count) - 1;
}

// A bit for each of the lights from 32 * `word` on.
uint lights_of(LightCluster cluster, Words masks, uint word) {
    return cluster.culled ? shared_bits(masks, cluster.slabs + word) : first_bits(cluster.light_count - word * 32);
}

// A bit for each of the words from 32 * `group` on that may have lights.
uint words_of(LightCluster cluster, Words masks, uint group) {
    return cluster.culled ? shared_bits(masks, cluster.slabs + cluster.light_words + group)
                          : first_bits(cluster.light_words - group * 32);
}

// Goes through the lights of a cluster, in their order.
struct LightWalk {
    LightCluster cluster;
    uint groups;  // how many have been opened
    uint words;   // those left of the last of them
    uint word;
    uint lights;  // those left of that
};

LightWalk walk_through(LightCluster cluster) {
    return LightWalk(cluster, 0, 0, 0, 0);
}

bool next_light(inout LightWalk walk, Words masks, out uint index) {
    index = 0;
    while (walk.lights == 0) {
        if (walk.words == 0) {
            if (walk.groups * 32 >= walk.cluster.light_words) return false;
            walk.words = words_of(walk.cluster, masks, walk.groups++);
        }
        if (walk.words == 0) continue;
        walk.word = (walk.groups - 1) * 32 + findLSB(walk.words);
        walk.words &= walk.words - 1;
        walk.lights = lights_of(walk.cluster, masks, walk.word);
    }
    index = walk.word * 32 + findLSB(walk.lights);
    walk.lights &= walk.lights - 1;
    return true;
}

#endif
