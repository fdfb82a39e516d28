// A subgroup looks for narrow passages in one tile of a view, along the ray of the tile's farthest pixel.
#version 460
#include "render/cached/cache_pass.glsl"

const bool stops_at_blocker = false;

#include "render/ray/traverse.glsl"
// It traces rays.
#include "render/cached/passage.glsl"

// The ray is tried at its end, and at each halving of that distance.
const uint octaves = 4;
// The walls of a long passage come so near within the tile that their spacing is at most twice its width. Holding to
// this share of that spacing keeps a slit from giving every pixel beside it probes of its own.
const float least_share_of_nearest = 1.0 / 3;

struct TileDepths {
    float nearest;  // these two in metres along the view's axis; 0 if the tile shows no surface
    float farthest;
    ivec2 farthest_pixel;
};

TileDepths depths_between(ViewRow view, ivec2 first, ivec2 end) {
    const ivec2 size = end - first;
    float nearest = unlimited_distance;
    float farthest = 0;
    int farthest_place = 0;
    for (int place = int(gl_SubgroupInvocationID); place < size.x * size.y; place += int(lane_count)) {
        const uint depth = p.visibility.at[pixel_index(view, first + ivec2(place % size.x, place / size.x))].y;
        if (depth == 0) continue;
        const float ahead = view_distance(view, uintBitsToFloat(depth));
        nearest = min(nearest, ahead);
        if (ahead > farthest) farthest_place = place;
        farthest = max(farthest, ahead);
    }
    const float farthest_of_all = subgroupMax(farthest);
    const int place = subgroupMin(farthest == farthest_of_all ? farthest_place : size.x * size.y);
    return TileDepths(min(subgroupMin(nearest), farthest_of_all), farthest_of_all,
                      first + ivec2(place % size.x, place / size.x));
}

void main() {
    const uint view_index = gl_WorkGroupID.z;
    const ViewRow view = p.rays.views.at[view_index];
    const CacheView own = p.cache.views.at[view_index];
    if (subgroup_index() >= own.tiles.x * own.tiles.y) return;
    const uvec2 tile = uvec2(subgroup_index() % own.tiles.x, subgroup_index() / own.tiles.x);
    const TileDepths depths =
        depths_between(view, first_pixel_of_tile(own, view, tile), first_pixel_of_tile(own, view, tile + 1));

    NarrowPassage found = NarrowPassage(unlimited_distance, 0);
    const vec3 direction = ray_direction(view, depths.farthest_pixel);
    const float least =
        least_share_of_nearest * probe_metres(own, view, point_ahead(view, depths.farthest_pixel, depths.nearest));
    [[dont_unroll]] for (uint trial = gl_SubgroupInvocationID; trial < octaves * passage_axes; trial += lane_count) {
        const float ahead = ldexp(depths.farthest, -int(trial / passage_axes));
        const vec3 point = point_ahead(view, depths.farthest_pixel, ahead);
        const float usual = probe_metres(own, view, point);
        // Probes test a point from further back along its ray, which takes it out of a shallow recess.
        if (ahead - depths.nearest <= visibility_retreat * usual) break;
        const float spacing = spacing_within_walls(view_index, point, direction, ahead, usual, trial % passage_axes);
        if (spacing < usual)
            found = NarrowPassage(min(found.spacing, max(spacing, least)), max(found.depth, 2 * ahead));
    }
    found = NarrowPassage(subgroupMin(found.spacing), subgroupMax(found.depth));
    if (subgroupElect()) p.cache.passages.at[own.first_tile + subgroup_index()] = found;
}
