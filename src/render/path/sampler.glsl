// Low-discrepancy numbers that depend only on the pixel, the sample, the seed and their use. Each use has the first
// two dimensions of Sobol's sequence, shuffled and scrambled (Burley 2020, "Practical hash-based Owen scrambling").
// Pixels take their runs of one sequence along a Z curve, so the errors of neighbours cancel in the denoiser (Ahmed and
// Wonka 2020, "Screen-space blue-noise diffusion of Monte Carlo sampling error via hierarchical ordering of pixels").
#ifndef ORIEL_RENDER_PATH_SAMPLER_GLSL
#define ORIEL_RENDER_PATH_SAMPLER_GLSL

#include "render/core/noise.glsl"

struct PathSampler {
    uint reversed_index;
    uvec2 seeds;
};

uint spread_bits(uint bits) {
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

PathSampler sampler_at_rank(uint rank, uint sample_index, uint sample_count, uvec2 seeds) {
    return PathSampler(bitfieldReverse(rank << (findMSB(sample_count - 1) + 1) | sample_index), seeds);
}

// A picture has up to 1,024 samples, which leaves bits for a block of 2,048 by 2,048 pixels.
PathSampler make_sampler(ivec2 pixel, uint sample_index, uint sample_count, uint seed) {
    const uvec2 within = uvec2(pixel) & 2047;
    const uint along_curve = spread_bits(within.x) | spread_bits(within.y) << 1;
    return sampler_at_rank(along_curve, sample_index, sample_count,
                           uvec2(seed, (pixel.x >> 11) + 64 * (pixel.y >> 11)));
}

// Flips each bit by a hash of those below it (Laine and Karras 2011), with the constants of Vegdahl 2021.
uint permute_bits(uint bits, uint seed) {
    bits ^= bits * 0x3d20adea;
    bits = (bits + seed) * (seed >> 16 | 1);
    bits ^= bits * 0x05526c56;
    return bits ^ bits * 0x53a22864;
}

// Two numbers from 0 to below 1.
vec2 random_pair(PathSampler source, uint use) {
    const uvec3 seeds = scramble_cell(uvec3(source.seeds, use));
    const uint index = bitfieldReverse(permute_bits(source.reversed_index, seeds.x));
    // The second dimension's matrix is Pascal's triangle.
    uint second = index ^ (index >> 1 & 0x55555555);
    second ^= second >> 2 & 0x33333333;
    second ^= second >> 4 & 0x0f0f0f0f;
    second ^= second >> 8 & 0x00ff00ff;
    second ^= second >> 16;
    return vec2(bitfieldReverse(uvec2(permute_bits(index, seeds.y), permute_bits(second, seeds.z))) >> 8) / (1 << 24);
}

#endif
