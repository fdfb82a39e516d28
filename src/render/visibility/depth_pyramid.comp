// Every level of every view's depth pyramid in one dispatch. A workgroup reduces 64x64 pixels to one texel, and the
// last group of a view to finish builds the levels above (the scheme of AMD's single-pass downsampler).
#version 460
#extension GL_EXT_control_flow_attributes : require

#include "render/core/view.glsl"
#include "render/visibility/visibility_data.h"

layout(local_size_x = 16, local_size_y = 16) in;
layout(push_constant, scalar) uniform Push {
    PyramidParameters p;
};
layout(buffer_reference, scalar, buffer_reference_align = 4) coherent buffer CoherentWords {
    uint at[];
};

SHARED_MUTABLE_POINTER(MutableVectors, uvec4, 16)

// Depths are not negative, so their bits order as they do. What lies outside the view must not count.
const uint nearest = ~0u;
const int group_levels = 7;

shared uint reduced[16][16];
shared bool is_last_group;

ivec2 level_size(ViewRow view, int level) {
    return ((view.size - 1) >> level) + 1;
}

uint texel_index(ViewRow view, int level, ivec2 texel) {
    return p.pyramid_levels.at[gl_WorkGroupID.z * pyramid_max_levels + level] +
           texel.y * pyramid_row_texels(view.size.x, level) + texel.x;
}

void store(ViewRow view, int level, ivec2 texel, uint depth) {
    if (all(lessThan(texel, level_size(view, level)))) {
        CoherentWords(p.pyramid).at[texel_index(view, level, texel)] = depth;
    }
}

ivec2 quarter(int index) {
    return ivec2(index & 1, index >> 1);
}

uint farthest_of(uvec4 depths) {
    return min(min(depths.x, depths.y), min(depths.z, depths.w));
}

// A thread reduces 4x4 pixels on its own.
uint build_thread_levels(ViewRow view, ivec2 texel) {
    uvec4 depths[4];
    [[unroll]] for (int i = 0; i < 16; ++i) {
        const ivec2 pixel = min(texel * 4 + quarter(i / 4) * 2 + quarter(i % 4), view.size - 1);
        depths[i / 4][i % 4] = p.depths.at[(pixel_index(view, pixel) + 1) * p.words_per_pixel - 1];
    }
    const uint start = p.pyramid_levels.at[gl_WorkGroupID.z * pyramid_max_levels] / 4;
    const int vectors_per_row = pyramid_row_texels(view.size.x, 0) / 4;
    [[unroll]] for (int row = 0; row < 4; ++row) {
        const uvec4 left = depths[row & 2];
        const uvec4 right = depths[(row & 2) + 1];
        if (contains(view, texel * 4 + ivec2(0, row))) {
            MutableVectors(p.pyramid).at[start + (texel.y * 4 + row) * vectors_per_row + texel.x] =
                row % 2 == 0 ? uvec4(left.xy, right.xy) : uvec4(left.zw, right.zw);
        }
    }
    uvec4 quarters;
    [[unroll]] for (int i = 0; i < 4; ++i) {
        quarters[i] = farthest_of(depths[i]);
        store(view, 1, texel * 2 + quarter(i), quarters[i]);
    }
    return farthest_of(quarters);
}

void build_group_levels(ViewRow view) {
    const ivec2 thread = ivec2(gl_LocalInvocationID.xy);
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    uint farthest = build_thread_levels(view, texel);
    store(view, 2, texel, farthest);
    reduced[thread.y][thread.x] = farthest;

    [[unroll]] for (int level = 3; level < group_levels; ++level) {
        barrier();
        const int gap = 1 << (level - 3);
        if (((thread.x | thread.y) & (2 * gap - 1)) == 0) {
            farthest = min(min(farthest, reduced[thread.y][thread.x + gap]),
                           min(reduced[thread.y + gap][thread.x], reduced[thread.y + gap][thread.x + gap]));
            reduced[thread.y][thread.x] = farthest;
            store(view, level, texel >> (level - 2), farthest);
        }
    }
}

void build_upper_levels(ViewRow view) {
    for (int level = group_levels; level_size(view, level - 1) != ivec2(1); ++level) {
        const ivec2 size = level_size(view, level);
        const ivec2 below = level_size(view, level - 1);
        for (int index = int(gl_LocalInvocationIndex); index < size.x * size.y; index += 256) {
            const ivec2 texel = ivec2(index % size.x, index / size.x);
            uint farthest = nearest;
            [[unroll]] for (int i = 0; i < 4; ++i) {
                const ivec2 source = min(texel * 2 + quarter(i), below - 1);
                farthest = min(farthest, CoherentWords(p.pyramid).at[texel_index(view, level - 1, source)]);
            }
            store(view, level, texel, farthest);
        }
        memoryBarrierBuffer();
        barrier();
    }
}

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 groups = level_size(view, group_levels - 1);
    if (any(greaterThanEqual(ivec2(gl_WorkGroupID.xy), groups))) return;
    build_group_levels(view);

    // This thread wrote the group's top texel, the only one that the last group reads.
    if (gl_LocalInvocationIndex == 0) {
        memoryBarrierBuffer();
        is_last_group = atomicAdd(p.groups_done.at[gl_WorkGroupID.z], 1) == groups.x * groups.y - 1;
        memoryBarrierBuffer();
    }
    barrier();
    if (is_last_group) build_upper_levels(view);
}
