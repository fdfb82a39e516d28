// A probe's blocker rays can miss a building that is thinner than the probes' spacing, such as a long corridor or a low
// hall that is seen along its axis. These rays find such a passage from within. The shader has included traverse.glsl.
#ifndef ORIEL_RENDER_CACHED_PASSAGE_GLSL
#define ORIEL_RENDER_CACHED_PASSAGE_GLSL

#include "render/irradiance/cached_light.glsl"

// Of a passage's width. With it, the spacing of the coarser of a point's two lattices is below that width.
const float spacing_in_passage = 0.6;

// A passage can be narrow from floor to ceiling, or from side to side.
const uint passage_axes = 2;

// The spacing for a point that a ray has reached along a unit direction, after so many metres. It is `usual`, unless
// the point lies in a passage that is narrow along one of those axes. Three pairs of rays must then all meet walls:
// - along that axis, closely;
// - along the other axis, at any distance, which sets a building apart from a gap between things in the open;
// - from the ray's start to either side of the point. The space under a table is narrow too, but the probes around it
//   stand in the same room.
float spacing_within_walls(uint view_index, vec3 point, vec3 direction, float travelled, float usual,
                           uint narrow_axis) {
    const vec3 start = point - direction * travelled;
    const vec3 inside = point - direction * min(visibility_retreat * usual, travelled / 2);
    const vec3 level = unit_or(cross(direction, vec3(0, 1, 0)), vec3(1, 0, 0));
    const vec3 upward = cross(level, direction);
    float spacing = 0;
    [[dont_unroll]] for (uint turn = 0; turn < 6; ++turn) {
        const uint pair = turn / 2;
        const vec3 aside = (pair % 2 == narrow_axis ? upward : level) * (turn % 2 == 0 ? usual : -usual) + 1e-20;
        const vec3 way = pair == 2 ? inside + aside - start : aside / spacing_in_passage;
        const vec2 span = vec2(0, pair == 1 ? unlimited_distance : 1);
        const TracedHit wall = trace(ray_in_view(view_index, pair == 2 ? start : inside, way, span, meets_casters));
        if (pair == 0) spacing += wall.distance * usual;
        // Plants and rocks form no buildings, however densely they are scattered.
        if (wall.instance == no_instance || is_scattered(wall.instance) || spacing >= usual) return usual;
    }
    const float finest_share = 1.0 / 32;
    return max(spacing, finest_share * usual);
}

#endif
