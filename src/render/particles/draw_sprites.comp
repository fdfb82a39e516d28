// Blends the sprites of a tile, in any order. Each pixel cuts the depths of its sprites into slabs, sums their
// absorbance by slab, and then sums each one's light by what the slabs before it let through. That is exact for sprites
// in different slabs; those that share one mix. All sums are whole numbers, so they do not depend on the order. A
// thread takes a speck and its 3x3 pixels, or its own pixel of every large sprite.
#version 460
#extension GL_EXT_control_flow_attributes : require

#include "gpu/parameters.glsl"
#include "render/particles/tiles.glsl"
#include "render/visibility/layers.glsl"

layout(local_size_x = particle_tile_size, local_size_y = particle_tile_size) in;
LARGE_PARAMETERS(DrawParticlesParameters);

#include "render/particles/fragment.glsl"

const uint tile_pixels = particle_tile_size * particle_tile_size;
const int slab_count = 16;
const float slab_deviations = 2.2;  // the inner slabs span this many each way from the mean depth
const float absorbance_unit = 1 << 18;
const uint most_absorbance = 1u << 31;
const float densest_alpha = 0.99999;
const float light_unit = 1 << 24;
const float moment_unit = 1 << 30;

shared uint slabs[slab_count][tile_pixels];  // absorbances, and later the bits of each slab's weight
shared uint light_words[3][2][tile_pixels];
shared vec2 windows[tile_pixels];     // each pixel draws what lies between these distances
shared vec2 slab_terms[tile_pixels];  // from a warped depth to a slab: less x, times y
shared int nearest;                   // of the sprites that hide anything, as sortable bits
shared int farthest;
shared bool any_window;

ViewRow view;
ivec2 corner;
uvec2 specks;  // places in the list of entries
uvec2 larges;

float warp(float ahead) {
    return view.orthographic != 0 ? ahead : log2(ahead);
}

// Its own inverse.
int sortable(int float_bits) {
    return float_bits < 0 ? float_bits ^ 0x7fffffff : float_bits;
}

uint slot_at(uint entry) {
    // lavapipe runs a loop's body once more with no lane active, and still reads from uniform addresses.
    return min(Words(p.entries.items).at[min(entry, p.entries.capacity - 1)], p.tables.sprites.capacity - 1);
}

Sprite sprite_in(uint slot) {
    return Sprites(p.tables.sprites.items).at[slot];
}

bool hides(Sprite sprite) {
    return (sprite.flags & sprite_is_additive) == 0;
}

float ahead_of(uint depth_bits) {
    return depth_bits != 0 ? view_distance(view, uintBitsToFloat(depth_bits)) : endless;
}

vec2 window_of(ivec2 pixel) {
    if (!contains(view, pixel)) return vec2(0);
    const uint index = pixel_index(view, pixel);
    const float opaque = ahead_of(p.visibility.at[index].y);
    const uint count = uint64_t(p.layers.counts) != 0 ? min(p.layers.counts.at[index].count, exact_layers) : 0;
    uint front = 0;
    for (uint layer = 0; layer < count; ++layer) front = max(front, uint(layer_plane(p.layers, layer).at[index] >> 32));
    const float layer = min(ahead_of(front), opaque);
    return p.side == particles_behind_layers ? vec2(layer, opaque) : vec2(-endless, layer);
}

bool is_in_window(uint thread, float ahead) {
    return ahead >= windows[thread].x && ahead < windows[thread].y;
}

void find_tile_depths() {
    ivec2 range = ivec2(0x7fffffff, -0x7fffffff);
    for (uint entry = specks.x + gl_LocalInvocationIndex; entry < larges.y; entry += tile_pixels) {
        const Sprite sprite = sprite_in(slot_at(entry));
        const int bits = sortable(floatBitsToInt(warp(sprite.ahead)));
        if (hides(sprite)) range = ivec2(min(range.x, bits), max(range.y, bits));
    }
    if (range.x > range.y) return;
    atomicMin(nearest, range.x);
    atomicMax(farthest, range.y);
}

// The slabs follow the large sprites by how much each covers, so that no outline shows in how the others mix.
vec2 choose_slabs(ivec2 pixel) {
    const float first = intBitsToFloat(sortable(nearest));
    const float span = max(intBitsToFloat(sortable(farthest)) - first, 1e-5 * max(abs(first), 1));
    int64_t moments[3] = int64_t[3](0, 0, 0);
    for (uint entry = larges.x; entry < larges.y; ++entry) {
        const uint slot = slot_at(entry);
        const Sprite sprite = sprite_in(slot);
        const vec2 place = place_in(sprite, p.tables.shapes.at[slot], pixel);
        const vec2 bell = max(1 - place * place, 0);
        if (bell.x * bell.y == 0 || !hides(sprite) || !is_in_window(gl_LocalInvocationIndex, sprite.ahead)) continue;
        const float depth = (warp(sprite.ahead) - first) / span;
        const vec3 terms = vec3(1, depth, depth * depth) * (bell.x * bell.x * bell.y * bell.y * min(sprite.alpha, 1));
        [[unroll]] for (int power = 0; power < 3; ++power)
            moments[power] += int(terms[power] * moment_unit);
    }
    const vec2 means = moments[0] > 1024 ? vec2(moments[1], moments[2]) / float(moments[0]) : vec2(0.5, 0.3);
    const float deviation = sqrt(max(means.y - means.x * means.x, 0)) + 1e-3;
    return vec2(first + means.x * span, (slab_count - 3) / (2 * slab_deviations * deviation * span));
}

void add_absorbance(uint thread, int slab, float absorbance, float dither) {
    const uint before = atomicAdd(slabs[slab][thread], uint(absorbance * absorbance_unit + dither));
    if (before > most_absorbance) atomicMin(slabs[slab][thread], most_absorbance);
}

// Returns what passes them all.
float weigh_slabs(uint thread) {
    float through = 1;
    [[unroll]] for (int slab = 0; slab < slab_count; ++slab) {
        const float absorbance = min(slabs[slab][thread], most_absorbance) / absorbance_unit;
        const float passed = exp(-absorbance);
        slabs[slab][thread] =
            floatBitsToUint(through * (absorbance < 0.01 ? 1 - absorbance / 2 : (1 - passed) / absorbance));
        through *= passed;
    }
    return through;
}

void add_light(uint thread, vec3 light, float dither) {
    [[unroll]] for (int channel = 0; channel < 3; ++channel) {
        const uvec2 words = unpackUint2x32(uint64_t(light[channel] * light_unit + dither));
        const uint before = atomicAdd(light_words[channel][0][thread], words.x);
        const uint high = words.y + uint(before + words.x < before);
        if (high != 0) atomicAdd(light_words[channel][1][thread], high);
    }
}

// A fragment is shared between two slabs, so that nothing jumps as it moves.
void take_fragment(bool sums_light, ivec2 local, Sprite sprite, vec4 color) {
    const uint thread = local.y * particle_tile_size + local.x;
    color = through_water(view, corner + local, sprite.ahead, color);
    const float dither = (floatBitsToUint(sprite.center.x) & 255) / 256.0;  // so that the faintest still add up
    if (nearest > farthest) {
        add_light(thread, color.rgb * color.a, dither);
        return;
    }
    const float place = clamp(
        (warp(sprite.ahead) - slab_terms[thread].x) * slab_terms[thread].y + (slab_count - 1) / 2.0, 0, slab_count - 1);
    const int slab = min(int(place), slab_count - 2);
    const float share = place - slab;
    const float absorbance = !hides(sprite)   ? color.a
                             : color.a < 0.01 ? color.a * (1 + color.a / 2)
                                              : -log(1 - min(color.a, densest_alpha));
    if (sums_light) {
        const float weight = mix(uintBitsToFloat(slabs[slab][thread]), uintBitsToFloat(slabs[slab + 1][thread]), share);
        add_light(thread, color.rgb * (absorbance * weight), dither);
    } else {
        add_absorbance(thread, slab, absorbance * (1 - share), dither);
        add_absorbance(thread, slab + 1, absorbance * share, dither);
    }
}

void take_specks(bool sums_light) {
    for (uint entry = specks.x + gl_LocalInvocationIndex; entry < specks.y; entry += tile_pixels) {
        const Sprite sprite = sprite_in(slot_at(entry));
        if (!sums_light && !hides(sprite)) continue;
        const vec2 center = sprite.center - corner;
        [[unroll]] for (int i = 0; i < 9; ++i) {
            const ivec2 local = ivec2(floor(center)) + ivec2(i % 3, i / 3) - 1;
            if (max(uint(local.x), uint(local.y)) >= particle_tile_size) continue;
            if (!is_in_window(local.y * particle_tile_size + local.x, sprite.ahead)) continue;
            const float weight = speck_weight(local.x + 0.5 - center.x) * speck_weight(local.y + 0.5 - center.y);
            take_fragment(sums_light, local, sprite, vec4(sprite.light, sprite.alpha * weight));
        }
    }
}

void take_larges(bool sums_light, ivec2 pixel, float opaque) {
    for (uint entry = larges.x; entry < larges.y; ++entry) {
        const uint slot = slot_at(entry);
        const Sprite sprite = sprite_in(slot);
        if ((!sums_light && !hides(sprite)) || !is_in_window(gl_LocalInvocationIndex, sprite.ahead)) continue;
        const SpriteShape shape = p.tables.shapes.at[slot];
        const vec2 place = place_in(sprite, shape, pixel);
        if (max(abs(place.x), abs(place.y)) >= 1) continue;
        vec4 color = large_fragment(sprite, shape, place);
        color.a *= smoothstep(0, 1, min((opaque - sprite.ahead) / max(shape.fade_metres, 1e-12), 1));
        if (color.a > 0) take_fragment(sums_light, pixel - corner, sprite, color);
    }
}

vec3 summed_light(uint thread) {
    vec3 light;
    [[unroll]] for (int channel = 0; channel < 3; ++channel) {
        light[channel] = float(packUint2x32(uvec2(light_words[channel][0][thread], light_words[channel][1][thread])));
    }
    return light / light_unit;
}

void main() {
    const ParticleTile tile = p.tables.tiles.at[tile_index(p.tables, gl_WorkGroupID.z, ivec2(gl_WorkGroupID.xy))];
    if (tile.counts[0] + tile.counts[1] == 0 || tile.ends[1] > p.entries.capacity) return;
    specks = uvec2(tile.ends[0] - tile.counts[0], tile.ends[0]);
    larges = tile.ends[0] + uvec2(0, tile.counts[1]);
    view = p.tables.views.at[gl_WorkGroupID.z];
    corner = ivec2(gl_WorkGroupID.xy * particle_tile_size);
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    const uint thread = gl_LocalInvocationIndex;
    if (thread == 0) {
        nearest = 0x7fffffff;
        farthest = -0x7fffffff;
        any_window = false;
    }
    [[unroll]] for (int word = 0; word < 6; ++word)
        light_words[word / 2][word % 2][thread] = 0;
    windows[thread] = window_of(pixel);
    barrier();
    if (windows[thread].x < windows[thread].y) any_window = true;
    find_tile_depths();
    barrier();
    if (!any_window) return;

    const float opaque = contains(view, pixel) ? ahead_of(p.visibility.at[pixel_index(view, pixel)].y) : 0;
    float through = 1;
    if (nearest <= farthest) {
        slab_terms[thread] = choose_slabs(pixel);
        [[unroll]] for (int slab = 0; slab < slab_count; ++slab)
            slabs[slab][thread] = 0;
        barrier();
        take_specks(false);
        take_larges(false, pixel, opaque);
        barrier();
        through = weigh_slabs(thread);
        barrier();
    }
    take_specks(true);
    take_larges(true, pixel, opaque);
    barrier();

    const vec3 light = summed_light(thread);
    if (!contains(view, pixel) || (through == 1 && light == vec3(0))) return;
    const vec4 behind = texelFetch(textures[p.source], view.atlas_offset + pixel, 0);
    imageStore(images[p.target], view.atlas_offset + pixel,
               min(vec4(behind.rgb * through + light, 1 - (1 - behind.a) * through), p.largest_value));
}
