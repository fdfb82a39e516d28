// Finds the first piece of each pixel's ray that lies in water. A lake is an upright prism with waves for a lid.
#version 460

#include "render/water/river.glsl"
#include "render/water/waves.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    FindWaterParameters p;
};

const int most_steps = 40;
const int refining_steps = 2;
// The waterline is drawn as on the dome of a diver's camera, so that it shows the waves. Small waves get a small one.
const float dome_metres = 0.4;

float height_above_waves(ViewRow view, WaterBody body, MediaRay ray, float way) {
    const vec3 point = point_on(ray, way);
    const float height = point.y - body.center.y;
    if (abs(height) >= body.reach) return height - sign(height) * body.reach * 0.999;
    return height - wave_height(p.water.waves, body, point.xz, pixel_size(view, way / ray.stretch), height);
}

// `ways` and `gaps` are those of a point on each side of the surface.
float refine_crossing(ViewRow view, WaterBody body, MediaRay ray, vec2 ways, vec2 gaps) {
    for (int step = 0; step < refining_steps; ++step) {
        const float way = mix(ways.x, ways.y, gaps.x / (gaps.x - gaps.y));
        const float gap = height_above_waves(view, body, ray, way);
        const bvec2 replaced = (gap > 0) == (gaps.x > 0) ? bvec2(true, false) : bvec2(false, true);
        ways = mix(ways, vec2(way), replaced);
        gaps = mix(gaps, vec2(gap), replaced);
    }
    return mix(ways.x, ways.y, gaps.x / (gaps.x - gaps.y));
}

// Where a ray that begins on one side of the surface first crosses it; past `piece` if it does not.
float cross_surface(ViewRow view, WaterBody body, MediaRay ray, vec2 piece, bool from_above) {
    const float above = ray.origin.y - body.center.y;
    const bool approaches = from_above ? ray.direction.y < -1e-12 : ray.direction.y > 1e-12;
    const float level = approaches ? -above / ray.direction.y : endless;
    vec2 among = overlap(piece, between(above, ray.direction.y, -body.reach, body.reach));
    if (view.orthographic == 0) among.y = min(among.y, 4 * body.reach * view.pixels_per_metre);  // then they are flat
    if (among.x >= among.y) return max(level, piece.x);

    // A step goes as far as the slopes likely allow, but far enough to reach the end in time.
    const float closing = abs(ray.direction.y) + body.slope * length(ray.direction.xz);
    const float base = view.orthographic != 0 ? among.y - among.x : max(among.x, body.reach);
    vec2 ways = among.xx;
    vec2 gaps = vec2(height_above_waves(view, body, ray, among.x));
    if ((gaps.y > 0) != from_above) return among.x;
    for (int left = most_steps; left > 0 && ways.y < among.y; --left) {
        const float passed = ways.y - among.x + base;
        const float least = passed * (pow((among.y - among.x + base) / passed, 1.0 / left) - 1);
        ways = vec2(ways.y, min(ways.y + max(abs(gaps.y) / closing, least), among.y));
        gaps = vec2(gaps.y, height_above_waves(view, body, ray, ways.y));
        if ((gaps.y > 0) != from_above) return refine_crossing(view, body, ray, ways, gaps);
    }
    return max(level, among.y);
}

WaterSpan span_in(ViewRow view, WaterBody body, MediaRay ray, float opaque) {
    const WaterSpan dry = WaterSpan(endless, endless, 0);
    const float eye = way_to_eye(view);
    if (body.piece_count > 0) {
        const Passage passage = pass_river(p.water, body, ray, vec2(eye, opaque), false);
        const uint flags = passage.enters_surface   ? span_enters_surface
                           : passage.leaves_surface ? span_leaves_surface
                                                    : 0;
        return passage.ways.x < passage.ways.y ? WaterSpan(passage.ways.x, passage.ways.y, span_is_wet | flags) : dry;
    }
    const vec2 heights = between(ray.origin.y - body.center.y, ray.direction.y, -body.depth, body.reach);
    const vec2 outline = overlap(within_outline(body, ray), vec2(eye, opaque));
    const vec2 piece = overlap(outline, heights);
    if (piece.x >= piece.y) return dry;

    const float dome = view.orthographic != 0 ? eye : min(dome_metres, 2 * body.reach);
    const float start = max(piece.x, min(dome, outline.y));
    const bool comes_down = ray.direction.y < 0 && heights.x >= max(outline.x, dome);
    const bool from_above =
        comes_down || (start > piece.y && ray.direction.y > 0) || height_above_waves(view, body, ray, start) > 0;
    const float crossing = cross_surface(view, body, ray, vec2(start, piece.y), from_above);
    if (from_above) return crossing < piece.y ? WaterSpan(crossing, piece.y, span_is_wet | span_enters_surface) : dry;
    const bool emerges = ray.direction.y > 0 && heights.y < outline.y;
    if (crossing < piece.y || emerges) {
        return WaterSpan(piece.x, min(crossing, piece.y), span_is_wet | span_leaves_surface);
    }
    return WaterSpan(piece.x, piece.y, span_is_wet);
}

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    const MediaRay ray = media_ray(view, pixel);
    const float opaque = way_to(view, ray, uintBitsToFloat(p.visibility.at[index].y));
    const uvec2 run = p.runs.at[gl_WorkGroupID.z];
    WaterSpan nearest = WaterSpan(endless, endless, 0);
    for (uint body = run.x; body < run.x + run.y; ++body) {
        const WaterSpan span = span_in(view, p.water.bodies.at[body], ray, opaque);
        if (span.enter < nearest.enter)
            nearest = WaterSpan(span.enter, span.leave, span.flags | body << span_body_shift);
    }
    p.water.spans.at[index] = nearest;
}
