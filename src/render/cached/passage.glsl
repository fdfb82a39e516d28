// A probe's blocker rays can miss a building that is thinner than the probes' spacing, such as a long corridor or a low
// hall that is seen along its axis. These rays find such a passage from within. The shader has included traverse.glsl.
#ifndef ORIEL_RENDER_CACHED_PASSAGE_GLSL
#define ORIEL_RENDER_CACHED_PASSAGE_GLSL

#include "render/irradiance/cached_light.glsl"

// Of a passage's width. With it, the spacing of the coarser of a point's two lattices is below that width.
const float spacing_in_passage = 0.6;

// The spacing that a passage allows, if it is narrow along the first of two axes, and else `usual`. `inside` is a point
// of it, which has been reached from `start`. Three pairs of rays must all meet walls:
// - along the first axis, closely;
// - from the start to either side of the point. The space under a table is narrow too, but its probes are in the room;
// - along the second axis, at any distance, which sets a building apart from a gap between things in the open.
float spacing_across(uint view_index, vec3 start, vec3 inside, mat2x3 axes, float usual) {
    float spacing = 0;
    [[dont_unroll]] for (uint turn = 0; turn < 6; ++turn) {
        const uint pair = turn / 2;
        const vec3 aside = axes[pair / 2] * (turn % 2 == 0 ? usual : -usual) + 1e-20;
        const vec3 way = pair == 1 ? inside + aside - start : aside / spacing_in_passage;
        const vec2 span = vec2(0, pair == 2 ? unlimited_distance : 1);
        const TracedHit wall = trace(ray_in_view(view_index, pair == 1 ? start : inside, way, span, meets_casters));
        if (pair == 0) spacing += wall.distance * usual;
        // Plants and rocks form no buildings, however densely they are scattered.
        if (wall.instance == no_instance || is_scattered(wall.instance) || spacing >= usual) return usual;
    }
    const float finest_share = 1.0 / 32;
    return max(spacing, finest_share * usual);
}

// The spacing for a point that a ray has reached along a unit direction, after so many metres.
float spacing_within_walls(uint view_index, vec3 point, vec3 direction, float travelled, float usual) {
    const vec3 inside = point - direction * min(visibility_retreat * usual, travelled / 2);
    const vec3 level = unit_or(cross(direction, vec3(0, 1, 0)), vec3(1, 0, 0));
    const vec3 upward = cross(level, direction);
    float spacing = usual;
    [[dont_unroll]] for (uint narrow = 0; narrow < 2; ++narrow) {
        const mat2x3 axes = narrow == 0 ? mat2x3(upward, level) : mat2x3(level, upward);
        spacing = min(spacing, spacing_across(view_index, point - direction * travelled, inside, axes, usual));
    }
    return spacing;
}

#endif
