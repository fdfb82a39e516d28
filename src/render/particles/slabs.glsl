// Each pixel cuts the depths of its sprites into slabs. Sprites in different slabs blend exactly, and those that share
// one mix, so nothing jumps when two change places.
#ifndef ORIEL_RENDER_PARTICLE_SLABS_GLSL
#define ORIEL_RENDER_PARTICLE_SLABS_GLSL

#include "render/particles/particle_data.h"

const int slab_count = 16;
const float slab_deviations = 2.2;  // the inner slabs span this many each way from the mean depth
const float densest_alpha = 0.99999;

bool hides(Sprite sprite) {
    return (sprite.flags & sprite_is_additive) == 0;
}

// The slabs follow the large sprites by how much each covers, so that no outline shows in how the others mix. This is
// one sprite's part of the moments of their depths, where `depth` runs from 0 to 1 in the tile.
vec3 depth_moments(Sprite sprite, vec2 place, float depth) {
    const vec2 bell = max(1 - place * place, 0);
    return vec3(1, depth, depth * depth) * (bell.x * bell.x * bell.y * bell.y * min(sprite.alpha, 1));
}

// From a warped depth to a slab: less x, times y. `depths` holds the tile's first and their span.
vec2 fit_slabs(vec3 moments, vec2 depths) {
    const vec2 means = moments.x > 1e-6 ? moments.yz / moments.x : vec2(0.5, 0.3);
    const float deviation = sqrt(max(means.y - means.x * means.x, 0)) + 1e-3;
    return vec2(depths.x + means.x * depths.y, (slab_count - 3) / (2 * slab_deviations * deviation * depths.y));
}

// A fragment is shared between this slab and the next, which gets `share` of it.
int slab_at(vec2 slab_terms, float warped_depth, out float share) {
    const float place = clamp((warped_depth - slab_terms.x) * slab_terms.y + (slab_count - 1) / 2.0, 0, slab_count - 1);
    const float slab = min(floor(place), slab_count - 2);
    share = place - slab;
    return int(slab);
}

// What weighs a fragment's light. It is its absorbance, unless it is additive.
float weight_of(Sprite sprite, float alpha) {
    return !hides(sprite) ? alpha : alpha < 0.01 ? alpha * (1 + alpha / 2) : -log(1 - min(alpha, densest_alpha));
}

// Returns the share of a slab's own light that reaches the eye, and dims `through` by the slab.
float pass_slab(float absorbance, inout float through) {
    const float passed = exp(-absorbance);
    const float seen = through * (absorbance < 0.01 ? 1 - absorbance / 2 : (1 - passed) / absorbance);
    through *= passed;
    return seen;
}

#endif
