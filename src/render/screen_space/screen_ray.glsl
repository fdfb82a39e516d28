// Follows a ray through the picture's depths. It skips every coarse cell whose surfaces it passes wholly in front of
// or far behind, and visits each pixel of the others, so it misses nothing, however thin.
#ifndef ORIEL_RENDER_AMBIENT_SCREEN_RAY_GLSL
#define ORIEL_RENDER_AMBIENT_SCREEN_RAY_GLSL

#include "render/screen_space/screen.glsl"

// Its parameter counts pixels across the picture.
struct ScreenRay {
    vec3 start;
    vec3 step;
    float end;        // where it leaves the view
    float thickness;  // metres: it passes what it is farther behind than this
};

struct RayStop {
    bool found;
    ivec2 pixel;
    float along;  // if it found nothing, how far it got
    int steps_left;
};

ScreenRay make_screen_ray(ViewRow view, ScreenLine line, float thickness) {
    vec3 step = line.velocity / length(line.velocity.xy);
    step.xy = mix(step.xy, vec2(1e-6), lessThan(abs(step.xy), vec2(1e-6)));
    const vec3 limit = mix(vec3(0), vec3(view.size, 1), greaterThan(step, vec3(0)));
    const vec3 ends = (limit - line.start) / step;
    return ScreenRay(line.start, step, min(min(ends.x, ends.y), step.z != 0 ? ends.z : ends.x), thickness);
}

RayStop follow_ray(ScreenAccess screen, ViewRow view, uint view_index, ScreenRay ray, int most_steps) {
    const float nudge = 0.01;  // over a cell's border
    const vec2 inverse_step = 1 / ray.step.xy;
    const ivec2 ahead = ivec2(greaterThan(ray.step.xy, vec2(0)));
    float along = 0.5 / max(abs(ray.step.x), abs(ray.step.y)) + nudge;
    uint level = 0;
    for (int steps = 0; steps < most_steps && along < ray.end; ++steps) {
        const uint shift = level * coarse_shift;
        // Each coordinate is nudged by itself, since a ray along one axis hardly moves on the other.
        const ivec2 pixel =
            clamp(ivec2(ray.start.xy + ray.step.xy * along + (ahead - 0.5) * nudge), ivec2(0), view.size - 1);
        const ivec2 cell = pixel >> shift;
        const vec2 bounds = level == 0 ? vec2(depth_at(screen, view, pixel))
                                       : screen.bounds.at[bounds_index(screen, view_index, level, cell)];
        const vec2 borders = (vec2(cell + ahead << shift) - ray.start.xy) * inverse_step;
        const float exit = min(min(borders.x, borders.y), ray.end);
        const vec2 depths = ray.start.z + ray.step.z * vec2(along, exit);
        const bool touches =
            bounds.x > 0 && min(depths.x, depths.y) <= bounds.x &&
            view_distance(view, max(depths.x, depths.y)) <= view_distance(view, bounds.y) + ray.thickness;
        if (touches) {
            if (depths.x > bounds.x) along = (bounds.x - ray.start.z) / ray.step.z;
            if (level == 0) return RayStop(true, pixel, along, most_steps - steps);
            --level;
        } else {
            along = max(exit, along) + nudge;
            // It climbs only into a new parent: it has just come down from the old one.
            const ivec2 next = cell + ahead;
            if (((borders.x < borders.y ? next.x : next.y) & (coarse_ratio - 1)) == 0) {
                level = min(level + 1, coarse_levels);
            }
        }
    }
    return RayStop(false, ivec2(0), along, 0);
}

#endif
