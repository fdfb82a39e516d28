// Water as paths meet it. The camera's ray meets the waves themselves, where find_water.comp found them. Other rays
// meet the level surface, with the waves' normals. What the water scatters is a matte reflection at its surface.
#ifndef ORIEL_RENDER_PATH_PATH_WATER_GLSL
#define ORIEL_RENDER_PATH_PATH_WATER_GLSL

#include "render/path/path_state.glsl"
#include "render/water/patch.glsl"
#include "render/water/river.glsl"

// Where a ray next enters or leaves water.
struct WaterBoundary {
    float distance;  // `endless` if it does not
    uint body;
    bool is_surface;  // otherwise it is a side
    float depth;      // of the water beyond, where that is known
};

const WaterBoundary no_boundary = WaterBoundary(endless, no_water, false, endless);

bool is_in_water() {
    return with_water && path.water != no_water;
}

WaterBoundary boundary_of_pixel() {
    const WaterSpan span = p.water.spans.at[pixel_index(view, pixel)];
    if (span.flags == 0 || span.leave <= ray.start) return no_boundary;
    if (is_in_water()) return WaterBoundary(span.leave * 1.0001, path.water, leaves_surface(span), endless);
    const WaterBody body = body_at(p.water, body_of(span), point_on_ray(span.enter));
    const float descent = max(descent_in(body, ray.direction), body.slope / 2);
    return WaterBoundary(span.enter, body_of(span), enters_surface(span), (span.leave - span.enter) * descent);
}

WaterBoundary boundary_of_body(uint index) {
    const WaterBody body = p.water.bodies.at[index];
    if (body.piece_count > 0) {
        const Passage passage =
            pass_river(p.water, body, MediaRay(ray.origin, ray.direction, 1), vec2(ray.start, endless), !is_in_water());
        const bool is_met = passage.ways.x < passage.ways.y;
        if (is_in_water())
            return WaterBoundary(is_met ? passage.ways.y : ray.start, index, passage.leaves_surface, endless);
        return is_met ? WaterBoundary(passage.ways.x, index, passage.enters_surface, endless) : no_boundary;
    }
    const float height = ray.origin.y - body.center.y;
    const vec2 heights = between(height, ray.direction.y, -body.depth, is_in_water() ? max(height, 0) : 0);
    const vec2 piece = overlap(within_outline(body, MediaRay(ray.origin, ray.direction, 1)), heights);
    if (is_in_water())
        return WaterBoundary(max(piece.y, ray.start), index, ray.direction.y > 0 && piece.y == heights.y, endless);
    // A ray that starts below the level, but is dry, starts in the trough of a wave.
    if (piece.x >= piece.y || piece.x <= ray.start) return no_boundary;
    return WaterBoundary(piece.x, index, ray.direction.y < 0 && piece.x == heights.x, endless);
}

WaterBoundary next_water_boundary() {
    if (!with_water) return no_boundary;
    if (path_has(path_follows_pixel)) return boundary_of_pixel();
    const uvec2 run = is_in_water() ? uvec2(path.water, 1) : p.water_runs.at[view_index];
    WaterBoundary nearest = no_boundary;
    for (uint body = run.x; body < run.x + run.y; ++body) {
        const WaterBoundary boundary = boundary_of_body(body);
        if (boundary.distance < nearest.distance) nearest = boundary;
    }
    return nearest;
}

PathVertex water_vertex(WaterBody body, vec3 position, float distance, Surface surface, bool from_above) {
    const vec3 up = vec3(0, from_above ? 1 : -1, 0);
    return PathVertex(MaterialSample(surface, no_lobes, 1), position, up, vec3(0), 1e-6 * length(position), 0, distance,
                      up.y, false, no_water, 1, body.visibility_layers);
}

PathVertex vertex_on_water(WaterBoundary boundary) {
    const bool from_above = !is_in_water();
    const vec3 position = point_on_ray(boundary.distance);
    const WaterBody body = body_at(p.water, boundary.body, position);
    const Patch here =
        patch_on(p.water.waves, body, position, ray.direction, 1.2 * cone_width(boundary.distance), from_above);
    const float thickness =
        shore_foam(body, position.xz, here.pixel_metres, boundary.depth) + crest_foam(body, here.swell);
    const float foam = foam_cover(body, position.xz, here.pixel_metres, thickness);
    const float roughness = sqrt(sqrt(glint_slope_share * here.swell.lost));
    const Surface surface =
        Surface(mix(vec3(1), foam_color, foam), 1, here.normal, min(roughness, 1), 0, vec3(0), true, true);
    PathVertex vertex = water_vertex(body, position, boundary.distance, surface, from_above);
    vertex.material.lobes.ior = water_ior;
    vertex.material.lobes.transmission = 1 - foam;
    vertex.material.lobes.thickness = 1;
    vertex.material.lobes.diffuse_transmission = from_above ? 0 : 1;
    vertex.material.lobes.diffuse_transmission_color = foam_color / 2;
    vertex.water_beyond = boundary.body;
    vertex.glitter = mix(glitter_at(body, position.xz, here.pixel_metres, here.swell.lost), 1, foam);
    return vertex;
}

// Takes the path through the water up to some distance. True if the water scatters it first, at `vertex`.
bool is_scattered_by_water(float end, inout PathVertex vertex) {
    const WaterBody body = body_at(p.water, path.water, point_on_ray(ray.start));
    const float way = min(end, endless) - ray.start;
    const float depth = max(body.center.y - point_on_ray(ray.start).y, 0);
    const vec3 share = scattered_share(body, depth, -ray.direction.y, way);
    if (!take_branch(share, exp(-body.extinction * way))) return false;
    // The light comes down onto some point of the ray, so shadows on the surface reach into the water.
    const float rate = max(min(min(body.extinction.r, body.extinction.g), body.extinction.b), 1e-6) * 2;
    const float distance = -log(1 - random_for(use_selection).y * (1 - exp(-rate * way))) / rate;
    vec3 position = point_on_ray(ray.start + min(distance, way));
    position.y = max(point_on_ray(ray.start).y, body.center.y) + dot(body.gradient, position.xz - body.center.xz);
    vertex =
        water_vertex(body, position, ray.start, Surface(vec3(1), 1, vec3(0, 1, 0), 1, 0, vec3(0), true, true), true);
    vertex.material.lobes.specular = 0;
    ray.direction = vec3(0, -1, 0);
    path.water = no_water;
    return true;
}

// What the water above a point leaves of the light from some direction.
vec3 light_through_water(PathVertex vertex, vec3 direction, float distance, bool is_sun) {
    if (!is_in_water() || (vertex.water_beyond != no_water && direction.y > 0)) return vec3(1);
    const WaterBody body = body_at(p.water, path.water, vertex.position);
    const float depth = max(body.center.y - vertex.position.y, 0);
    const float rise = is_sun ? -refract(-direction, vec3(0, 1, 0), 1 / water_ior).y : direction.y;
    vec3 through = exp(-body.extinction * min(distance, depth / max(rise, 1e-3)));
    if (is_sun && body.caustics > 0 && body.reach > 0 && direction.y > 0 && !path_has(path_is_guided)) {
        const float pixel_metres =
            1.2 * cone_width(vertex.distance) * inversesqrt(max(abs(dot(vertex.geometric, ray.direction)), 0.02));
        through *=
            mix(1, caustic_gain(p.water.waves, body, direction, vertex.position, depth, pixel_metres), body.caustics);
    }
    return through;
}

#endif
