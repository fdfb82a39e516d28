// The lattices on which irradiance probes stand, and the keys of their points.
#ifndef ORIEL_RENDER_IRRADIANCE_PROBE_LATTICE_GLSL
#define ORIEL_RENDER_IRRADIANCE_PROBE_LATTICE_GLSL

#include "render/core/noise.glsl"
#include "render/core/view.glsl"
#include "render/irradiance/irradiance_data.h"

// In spacings. It keeps probes out of the floors and walls that lie at whole millimetres.
const vec3 lattice_offset = vec3(0.37133, 0.29133, 0.43133);
// Over this last share of a level's range, its light fades into that of the next.
const float level_overlap = 0.25;
// In spacings: a surface takes its probes from the cell that holds the point this far above it.
const float cell_lift = 0.25;

const uint no_entry = ~0u;
// A table is at most half full, so a longer run means that it has overflowed.
const uint longest_hash_run = 256;

// A point that takes its light from the cache.
struct CachePoint {
    vec3 position;   // from the view's origin
    vec3 normal;     // of its triangle, on the side that is seen
    vec3 clear_way;  // leads back along the ray that found it, as far as that is known to be free
    float level;     // the whole part is the base-2 logarithm of the spacing of its probes
};

// The level whose probes are about so many metres apart.
float level_for(float metres) {
    return clamp(log2(metres) + 0.5 - level_overlap / 2, -40, 40);
}

// It follows the distance and not the depth, so that turning the camera changes no level.
float probe_metres(CacheView own, ViewRow view, vec3 position) {
    return own.probe_pixels * pixel_size(view, length(position));
}

ivec2 first_pixel_of_tile(CacheView own, ViewRow view, uvec2 tile) {
    return ivec2((tile * view.size + own.tiles - 1) / own.tiles);
}

// Where a point lies in a view's picture, in pixels from its corner.
vec2 place_in_picture(ViewRow view, vec3 position) {
    const vec4 clip = project(view.clip_from_world, position);
    return clip.xy / max(clip.w, 1e-20) + view.center;
}

// Of the point that a pixel shows.
CachePoint seen_point(CacheAccess cache, uint view_index, ViewRow view, vec3 position, vec3 normal) {
    const CacheView own = cache.views.at[view_index];
    const uvec2 tile = uvec2(clamp(place_in_picture(view, position), vec2(0), view.size - 1)) * own.tiles / view.size;
    const NarrowPassage passage = cache.passages.at[own.first_tile + tile.y * own.tiles.x + tile.x];
    const float ahead = dot(position, view.forward);
    const float usual = probe_metres(own, view, position);
    const vec3 to_eye = view.orthographic != 0 ? -view.forward * ahead : -position;
    return CachePoint(position, normal, to_eye, level_for(ahead < passage.depth ? min(passage.spacing, usual) : usual));
}

// A position among the points of one lattice.
struct LatticePlace {
    i64vec3 origin;  // the point near the view's origin
    vec3 offset;     // from that, in spacings
};

LatticePlace place_in_lattice(ViewRow view, vec3 position, int level) {
    const float density = ldexp(1.0, -level);
    precise vec3 whole = floor(view.origin_high * density);
    precise vec3 start = (view.origin_high * density - whole) + view.origin_low * density;
    return LatticePlace(i64vec3(whole), start - lattice_offset + position * density);
}

ivec3 corner_offset(uint corner) {
    return ivec3(corner, corner >> 1, corner >> 2) & 1;
}

// Of a probe, or of the cell whose first corner it is. It is never 0.
uint64_t lattice_key(uvec2 domain, int level, ivec3 point) {
    const uvec3 bits = scramble_cell(uvec3(point) + scramble_cell(uvec3(domain, level)));
    return packUint2x32(uvec2(bits.x, bits.y | 1));
}

uint find_entry(HashTable table, uint64_t key) {
    for (uint step = 0; step < longest_hash_run; ++step) {
        const uint entry = uint(key) + step & table.mask;
        const uint64_t found = table.keys.at[entry];
        if (found == key) return entry;
        if (found == 0) break;
    }
    return no_entry;
}

#endif
