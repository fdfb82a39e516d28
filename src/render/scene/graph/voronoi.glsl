// Cellular noise. Worley 1996, "A cellular texture basis function". Each unit cell holds one feature point.
#ifndef ORIEL_RENDER_GRAPH_VORONOI_GLSL
#define ORIEL_RENDER_GRAPH_VORONOI_GLSL

#include "render/core/noise.glsl"

// The two feature points that are nearest to a position.
struct VoronoiFeatures {
    vec3 from_nearest;
    vec3 from_second;
    vec2 squared_distances;
    ivec3 nearest_cell;
};

// The second nearest point is at most the root of 3 away, so 5 cells along each axis hold it.
const int voronoi_span = 5;

// 0, -1, 1, -2, 2: near cells come first, so that most of the far ones can be skipped.
int voronoi_step(int index) {
    return (index >> 1) ^ -(index & 1);
}

// The squared distance, along one axis, from a place within the cell 0 to another cell.
float voronoi_gap(float within, int cell) {
    const float gap = max(max(cell - within, within - cell - 1), 0);
    return gap * gap;
}

VoronoiFeatures voronoi_features(vec3 position, float randomness) {
    const vec3 home = floor(position);
    precise vec3 within = position - home;
    VoronoiFeatures found = VoronoiFeatures(vec3(0), vec3(0), vec2(4), ivec3(0));
    for (int row = 0; row < voronoi_span * voronoi_span; ++row) {
        const ivec2 across = ivec2(voronoi_step(row % voronoi_span), voronoi_step(row / voronoi_span));
        const float row_gap = voronoi_gap(within.x, across.x) + voronoi_gap(within.y, across.y);
        if (row_gap >= found.squared_distances.y) continue;
        for (int index = 0; index < voronoi_span; ++index) {
            const ivec3 offset = ivec3(across, voronoi_step(index));
            if (row_gap + voronoi_gap(within.z, offset.z) >= found.squared_distances.y) continue;
            const ivec3 cell = ivec3(home) + offset;
            precise vec3 away = within - (vec3(offset) + 0.5 + (random_at(cell) - 0.5) * clamp(randomness, 0, 1));
            precise float squared = away.x * away.x + away.y * away.y + away.z * away.z;
            if (squared < found.squared_distances.x) {
                found = VoronoiFeatures(away, found.from_nearest, vec2(squared, found.squared_distances.x), cell);
            } else if (squared < found.squared_distances.y) {
                found.from_second = away;
                found.squared_distances.y = squared;
            }
        }
    }
    return found;
}

// The distances to the nearest and the second nearest point, and a random number for the nearest.
vec3 voronoi_value(VoronoiFeatures found) {
    // The complement keeps the number independent of where the point lies in its cell.
    return vec3(sqrt(found.squared_distances), random_at(~found.nearest_cell).x);
}

vec3 voronoi_change(VoronoiFeatures found, vec3 change) {
    const vec2 along = vec2(dot(found.from_nearest, change), dot(found.from_second, change));
    return vec3(along * inversesqrt(max(found.squared_distances, 1e-30)), 0);
}

#endif
