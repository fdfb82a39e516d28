// What the labels show of water: its first boundary along each pixel's ray.
#version 460

#include "render/water/river.glsl"
#include "render/water/waves.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    HitWaterParameters p;
};

vec3 surface_normal(ViewRow view, WaterBody body, MediaRay ray, float way) {
    const Footprint pixel = Footprint(vec2(0), pixel_size(view, way / ray.stretch));
    const vec2 slope = swell_at(p.water.waves, body, point_on(ray, way).xz, pixel, 1).slope;
    return normalize(vec3(-slope.x, 1, -slope.y));
}

// Of the wall or the floor on which a point lies.
vec3 side_normal(WaterBody body, vec3 point) {
    const vec3 down = vec3(0, -1, 0);
    if (body.half_size.x == 0) return down;
    const mat2 axes = mat2(body.heading, -body.heading.y, body.heading.x);
    const vec2 place =
        (body.piece_count > 0 ? vec2(0, body.course.y) : (point.xz - body.center.xz) * axes) / body.half_size;
    const vec2 gaps = (1 - abs(place)) * body.half_size;
    const bool is_round = body.is_round != 0;
    const float gap = is_round ? (1 - length(place)) * min(body.half_size.x, body.half_size.y) : min(gaps.x, gaps.y);
    if (point.y - body.center.y + body.depth < gap) return down;
    const vec2 square = sign(place) * (gaps.x < gaps.y ? vec2(1, 0) : vec2(0, 1));
    const vec2 outward = normalize(axes * (is_round ? place / body.half_size : square));
    return vec3(outward.x, 0, outward.y);
}

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    const WaterSpan span = p.water.spans.at[index];
    const bool enters_side = !enters_surface(span) && span.enter > way_to_eye(view);
    WaterHit hit = WaterHit(vec3(0), 0, 0);
    if (span.flags != 0 && (enters_surface(span) || enters_side || leaves_surface(span))) {
        const MediaRay ray = media_ray(view, pixel);
        const float way = enters_surface(span) || enters_side ? span.enter : span.leave;
        const WaterBody body = body_at(p.water, body_of(span), point_on(ray, way));
        const vec3 normal = enters_side ? side_normal(body, point_on(ray, way))
                                        : surface_normal(view, body, ray, way) * (enters_surface(span) ? 1 : -1);
        hit = WaterHit(normal, way / ray.stretch, body.object_id);
    }
    p.hits.at[index] = hit;
}
