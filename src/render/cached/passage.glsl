// A probe's blocker rays can miss a building that is narrower than the probes' spacing, such as a long corridor that is
// seen along its axis. These rays find such a passage from within. The shader has included traverse.glsl.
#ifndef ORIEL_RENDER_CACHED_PASSAGE_GLSL
#define ORIEL_RENDER_CACHED_PASSAGE_GLSL

#include "render/irradiance/cached_light.glsl"

// Of a passage's width. With it, the spacing of the coarser of a point's two lattices is below that width.
const float spacing_in_passage = 0.6;

// The spacing for a point that a ray has reached along a unit direction, after so many metres. It is `usual`, unless
// walls stand closely on all four sides of the ray, and hide what lies beside the point from the ray's start. The space
// under a table is narrow too, but the probes around it stand in the same room.
float spacing_within_walls(uint view_index, vec3 point, vec3 direction, float travelled, float usual) {
    const vec3 inside = point - direction * min(visibility_retreat * usual, travelled / 2);
    const vec3 start = point - direction * travelled;
    const vec3 level_side = unit_or(cross(direction, vec3(0, 1, 0)), vec3(1, 0, 0));
    // Upward comes first, since that ray is the most likely to end the search.
    const mat2x3 axes = mat2x3(cross(level_side, direction), level_side);
    vec2 spacings = vec2(0);  // that the two widths allow
    // One ray may leave by a window.
    uint openings = 0;
    [[dont_unroll]] for (uint turn = 0; turn < 8; ++turn) {
        const bool is_sideways = turn < 4;
        const vec3 aside = axes[turn / 2 % 2] * (turn % 2 == 0 ? usual : -usual) + 1e-20;
        const vec3 way = is_sideways ? aside / spacing_in_passage : inside + aside - start;
        const TracedHit wall =
            trace(ray_in_view(view_index, is_sideways ? inside : start, way, vec2(0, 1), meets_casters));
        // Plants and rocks form no buildings, however densely they are scattered.
        const bool is_open = wall.instance == no_instance || is_scattered(wall.instance);
        if (is_open && (is_sideways || ++openings > 1)) return usual;
        if (is_sideways) spacings[turn / 2] += wall.distance * usual;
        if (turn == 3 && min(spacings.x, spacings.y) >= usual) return usual;
    }
    const float finest_share = 1.0 / 32;
    return max(min(spacings.x, spacings.y), finest_share * usual);
}

#endif
