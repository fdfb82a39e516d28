// Asks for the probes that `cached_light_at` will read for a point.
#ifndef ORIEL_RENDER_CACHED_REQUEST_GLSL
#define ORIEL_RENDER_CACHED_REQUEST_GLSL

#include "render/cached/cache_pass.glsl"

// In spacings and in levels. Another shader rounds the same point in another way, and must find nothing missing:
// whether it did would depend on the other views.
const float request_margin = 0.004;

// Returns the cell's entry, but only in one of the lanes if all ask for the same.
uint request_cell(uint view_index, int level, i64vec3 cell, uint corners) {
    const uint64_t key = lattice_key(p.cache.views.at[view_index].domain, level, ivec3(cell));
    if (subgroupAllEqual(unpackUint2x32(key))) {
        corners = subgroupOr(corners);
        if (!subgroupElect()) return no_entry;
    }
    bool is_new;
    const uint entry = insert_key(p.cache.cells, key, is_new);
    if (entry == no_entry) return no_entry;
    if (is_new) p.cell_places.at[entry] = CellPlace(int64_t[](cell.x, cell.y, cell.z), level, view_index);
    append(p.cells, is_new, entry);
    for (; corners != 0; corners &= corners - 1) {
        const uint corner = max(findLSB(corners), 0);
        if (p.cache.cell_probes.at[entry].corners[corner] == no_probe)
            p.cache.cell_probes.at[entry].corners[corner] = wanted_probe;
    }
    return entry;
}

// A bit for each corner of a cell that lies before a plane. The plane's point is given from the first corner.
uint corners_before(vec3 point, vec3 normal) {
    uint corners = 0;
    for (uint corner = 0; corner < 8; ++corner)
        corners |= uint(dot(corner_offset(corner) - point, normal) > -request_margin) << corner;
    return corners;
}

void request_probes(uint view_index, ViewRow view, CachePoint point) {
    const int coarsest = int(floor(point.level + level_overlap + request_margin));
    for (int level = int(floor(point.level - request_margin)); level <= coarsest; ++level) {
        const LatticePlace place = place_in_lattice(view, point.position, level);
        const vec3 lifted = place.offset + point.normal * cell_lift;
        const ivec3 first = ivec3(floor(lifted - request_margin));
        const ivec3 count = ivec3(floor(lifted + request_margin)) - first + 1;
        for (int index = 0; index < min(count.x * count.y * count.z, 8); ++index) {
            const ivec3 cell = first + ivec3(index, index / count.x, index / (count.x * count.y)) % count;
            request_cell(view_index, level, place.origin + cell, corners_before(place.offset - cell, point.normal));
        }
    }
}

#endif
