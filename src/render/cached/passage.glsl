// A probe's blocker rays can miss a building that is narrower than the probes' spacing, such as a long corridor that is
// seen along its axis. These rays find such a passage from within. The shader has included traverse.glsl.
#ifndef ORIEL_RENDER_CACHED_PASSAGE_GLSL
#define ORIEL_RENDER_CACHED_PASSAGE_GLSL

#include "render/irradiance/cached_light.glsl"

// Of a passage's width. With it, the spacing of the coarser of a point's two lattices is below that width.
const float spacing_in_passage = 0.6;

// The spacing for a point that a ray has reached along a unit direction, after so many metres. It is `usual`, unless
// walls stand closely on all four sides of the ray.
float spacing_within_walls(uint view_index, vec3 point, vec3 direction, float travelled, float usual) {
    const vec3 origin = point - direction * min(visibility_retreat * usual, travelled / 2);
    const vec3 level_side = unit_or(cross(direction, vec3(0, 1, 0)), vec3(1, 0, 0));
    // Upward comes first, since that ray is the most likely to end the search.
    const mat2x3 axes = mat2x3(cross(level_side, direction), level_side);
    vec2 widths = vec2(0);
    [[dont_unroll]] for (uint side = 0; side < 4; ++side) {
        const vec3 way = axes[side / 2] * (side % 2 == 0 ? 1 : -1) + 1e-20;
        const TracedHit wall =
            trace(ray_in_view(view_index, origin, way, vec2(0, usual / spacing_in_passage), meets_casters));
        if (wall.instance == no_instance) return usual;
        widths[side / 2] += wall.distance;
    }
    const float finest_share = 1.0 / 64;
    return clamp(spacing_in_passage * min(widths.x, widths.y), finest_share * usual, usual);
}

#endif
