// One output of a distorted view, from its pinhole pictures. Colour is filtered. Labels all come from one source pixel,
// and depth from where the exact ray meets that pixel's triangle.
#version 460

#include "gpu/parameters.glsl"
#include "render/output/lens_model.glsl"
#include "render/output/motion.glsl"
#include "render/output/object_position.glsl"
#include "render/output/picture_words.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(constant_id = 2) const uint resampling = resample_color;
layout(constant_id = 3) const uint words_per_pixel = 1;
layout(constant_id = 4) const bool with_water = false;
LARGE_PARAMETERS(LensParameters);

uvec4 source_words(uint index) {
    return load_words(p.source, index, words_per_pixel);
}

// Where a ray crosses the pinhole picture that it meets most squarely.
struct Crossing {
    uint view;
    mat3 camera_from_face;
    vec2 point;  // on the plane one metre ahead, with Y down
};

Crossing cross_faces(LensRow lens, vec3 ray) {
    Crossing best = Crossing(0, mat3(1), vec2(0));
    float best_ahead = 0;
    uint view = gl_WorkGroupID.z * bitCount(lens.faces);
    for (uint faces = lens.faces; faces != 0; faces &= faces - 1, ++view) {
        const mat3 axes = camera_from_face(findLSB(faces));
        const vec3 seen = ray * axes;
        if (seen.z > best_ahead) best = Crossing(view, axes, seen.xy / seen.z);
        best_ahead = max(best_ahead, seen.z);
    }
    return best;
}

// The point of a view's plane that lies at a place among its pixels.
vec3 plane_point_at(ViewRow view, vec2 place) {
    return view.plane_corner + (place.x - 0.5) * view.plane_right + (place.y - 0.5) * view.plane_down;
}

uint source_index(ViewRow view, ivec2 pixel) {
    return pixel_index(view, clamp(pixel, ivec2(0), view.size - 1));
}

vec4 light_at(ViewRow view, ivec2 pixel) {
    return light_in(source_words(source_index(view, pixel)), words_per_pixel);
}

vec4 catmull_rom_weights(float t) {
    return (t * (t * (t * vec4(-1, 3, -3, 1) + vec4(2, -5, 4, -1)) + vec4(-1, 0, 1, 0)) + vec4(0, 2, 0, 0)) / 2;
}

// Held within its four nearest pixels, so that it does not ring.
vec4 filtered_light(ViewRow view, vec2 place) {
    const ivec2 corner = ivec2(floor(place - 0.5));
    const vec4 across = catmull_rom_weights(place.x - 0.5 - corner.x);
    const vec4 down = catmull_rom_weights(place.y - 0.5 - corner.y);
    vec4 sum = vec4(0);
    vec4 least = vec4(3e38);
    vec4 most = -least;
    for (int y = 0; y < 4; ++y) {
        for (int x = 0; x < 4; ++x) {
            const vec4 light = light_at(view, corner + ivec2(x, y) - 1);
            sum += light * across[x] * down[y];
            if (x % 3 == 0 || y % 3 == 0) continue;
            least = min(least, light);
            most = max(most, light);
        }
    }
    return clamp(sum, least, most);
}

struct Meeting {
    uint index;  // of the source pixel
    float ahead;
    float inside;  // the least weight of a corner
    vec3 weights;
    bool is_on_plane;  // false if it has been held near the triangle
};

VisibleCluster cluster_in(uint index) {
    return p.visible.at[slot_of(p.visibility.at[index].x)];
}

Triangle triangle_in(ViewRow view, uint index) {
    return fetch_triangle(p.scene, view, cluster_in(index), triangle_of(p.visibility.at[index].x));
}

Meeting meet(ViewRow view, uint index, vec2 place) {
    Triangle triangle = triangle_in(view, index);
    const mat4x3 rows = transpose(triangle.clip);
    const vec2 point = place - vec2(view.center);
    const vec3 w = rows[3];
    const vec3 areas = cross(rows[0] - point.x * w, rows[1] - point.y * w);
    const float total = areas.x + areas.y + areas.z;
    const float drawn = view_distance(view, uintBitsToFloat(p.visibility.at[index].y));
    if (abs(total) < 1e-36) return Meeting(index, drawn, -1, vec3(1, 0, 0), false);
    const vec3 weights = areas / total;
    // Beyond its edge, a triangle that is seen nearly edge on would give any depth.
    const float nearest = min(w.x, min(w.y, w.z));
    const float farthest = max(w.x, max(w.y, w.z));
    const float on_plane = w.x + dot(weights.yz, w.yz - w.x);
    const float ahead = clamp(on_plane, max(2 * nearest - farthest, view.near), 2 * farthest - nearest);
    return Meeting(index, ahead, min(weights.x, min(weights.y, weights.z)),
                   along_whole_line(Weights(weights, vec3(0), vec3(0)), triangle.kept).at, ahead == on_plane);
}

bool is_water(uint index) {
    return with_water && p.water.at[index].object_id != 0;
}

// Where the exact ray meets the plane that touches the water at the source pixel.
float water_ahead(ViewRow view, uint index, vec2 place) {
    const WaterHit hit = p.water.at[index];
    const vec3 sampled = plane_point(view, clamp(ivec2(place), ivec2(0), view.size - 1));
    const float ratio = dot(hit.normal, sampled) / dot(hit.normal, plane_point_at(view, place));
    return hit.ahead * (ratio > 0.5 && ratio < 2 ? ratio : 1);
}

uint object_at(uint index) {
    if (is_water(index)) return 0;
    return p.visibility.at[index].y == 0 ? 0 : fetch_identity(p.scene, cluster_in(index).instance).object_id;
}

// The nearest pixel says which object. If the ray misses its triangle, that of a neighbour may be the one.
Meeting trace(ViewRow view, vec2 place) {
    const uint nearest = source_index(view, ivec2(place));
    if (is_water(nearest)) return Meeting(nearest, water_ahead(view, nearest, place), 0, vec3(0), false);
    if (p.visibility.at[nearest].y == 0) return Meeting(nearest, 0, 0, vec3(0), false);
    Meeting best = meet(view, nearest, place);
    const uint object = object_at(nearest);
    for (int i = 0; i < 4 && best.inside < 0; ++i) {
        const uint index = source_index(view, ivec2(floor(place - 0.5)) + ivec2(i & 1, i >> 1));
        if (index == nearest || object_at(index) != object) continue;
        const Meeting other = meet(view, index, place);
        if (other.inside >= 0) best = other;
    }
    return best;
}

// Where the point that a ray has met is in its face's clip space, and where it was.
mat2x4 clips_of(ViewRow view, uint view_index, Meeting meeting, vec2 place) {
    const Projection camera = p.previous_views.at[view_index].earlier_clip_from_world;
    const vec3 direction = plane_point_at(view, place);
    if (meeting.ahead == 0)
        return mat2x4(project_direction(view.clip_from_world, direction), project_direction(camera, direction));
    const vec3 point = direction * meeting.ahead;
    if (is_water(meeting.index)) return mat2x4(project(view.clip_from_world, point), project(camera, point));
    Triangle triangle = triangle_in(view, meeting.index);
    const vec3 held = max(meeting.weights, 0);
    const vec3 weights = meeting.is_on_plane ? meeting.weights : held / dot(held, vec3(1));
    return mat2x4(project_between(view.clip_from_world, triangle.placement, triangle.object, triangle.offsets, weights),
                  previous_clip_of(p.scene, p.previous, p.step, view, camera, p.previous_views.at[view_index].time,
                                   cluster_in(meeting.index).instance, triangle, weights));
}

// The point of the distorted picture that shows a point of a face's clip space, even one behind that face.
vec2 shown_point(LensRow lens, ViewRow view, Crossing crossing, vec4 clip) {
    const vec2 aside = (clip.xy + (view.center - lens.source_intrinsics.zw) * clip.w) / lens.source_intrinsics.xy;
    if (lens.shape.model != lens_pinhole)
        return point_by_angles(lens.shape, crossing.camera_from_face * normalize(vec3(aside, clip.w)));
    const vec2 point = aside / max(clip.w, length(aside) * least_previous_distance);
    // The polynomial means nothing far outside the picture, so there it goes on straight.
    const vec2 corner = -lens.source_intrinsics.zw / lens.source_intrinsics.xy;
    const vec2 held = clamp(point, corner, corner + view.size / lens.source_intrinsics.xy);
    mat2 slope;
    const vec2 shown = distort(lens.shape, held, slope);
    return shown + slope * (point - held);
}

vec2 distorted_motion(LensRow lens, ViewRow view, Crossing crossing, mat2x4 clips, bool has_moved) {
    const vec4 zoom = lens.intrinsics - lens.previous_intrinsics;
    const vec2 now = shown_point(lens, view, crossing, clips[0]);
    vec2 then = has_moved ? shown_point(lens, view, crossing, clips[1]) : now;
    // What has crossed a panorama's seam has gone the short way.
    if (lens.shape.model == lens_equirectangular) then.x += 2 * pi * round((now.x - then.x) / (2 * pi));
    return (now - then) * lens.intrinsics.xy + then * zoom.xy + zoom.zw;
}

uvec4 words_along(LensRow lens, vec3 ray) {
    if (ray == vec3(0)) return resampling == resample_color ? color_words(vec4(0, 0, 0, 1), words_per_pixel) : uvec4(0);
    const Crossing crossing = cross_faces(lens, ray);
    const ViewRow view = p.views.at[crossing.view];
    const vec2 place = crossing.point * lens.source_intrinsics.xy + lens.source_intrinsics.zw;
    if (resampling == resample_color) return color_words(filtered_light(view, place), words_per_pixel);
    if (resampling == resample_object) return source_words(source_index(view, ivec2(place)));

    const Meeting meeting = trace(view, place);
    if (resampling == resample_depth) {
        const float metres_along = lens.shape.model == lens_pinhole ? 1 : length(vec3(crossing.point, 1));
        return uvec4(floatBitsToUint(meeting.ahead * metres_along));
    }
    if (resampling == resample_point) {
        const vec3 point = absolute_position(view, plane_point_at(view, place) * meeting.ahead);
        return meeting.ahead > 0 ? floatBitsToUint(point).xyzz : uvec4(0);
    }
    if (resampling == resample_object_point && meeting.is_on_plane) {
        const vec3 in_mesh = triangle_in(view, meeting.index).object * meeting.weights;
        const uint instance = cluster_in(meeting.index).instance;
        return floatBitsToUint(object_position_of(p.scene, p.objects, crossing.view, instance, in_mesh)).xyzz;
    }
    const uvec4 words = source_words(meeting.index);
    if (resampling == resample_motion) {
        const mat2x4 clips = clips_of(view, crossing.view, meeting, place);
        return floatBitsToUint(distorted_motion(lens, view, crossing, clips, uintBitsToFloat(words.xy) != vec2(0)))
            .xyxy;
    }
    if (resampling == resample_direction)
        return floatBitsToUint(crossing.camera_from_face * uintBitsToFloat(words.xyz)).xyzz;
    return words;
}

void main() {
    const LensRow lens = p.lenses.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(lens.picture, pixel)) return;
    const vec2 point = (vec2(pixel) + 0.5 - lens.intrinsics.zw) / lens.intrinsics.xy;
    const uvec4 words = words_along(lens, ray_through(lens.shape, point));
    store_words(p.target, pixel_index(lens.picture, pixel), words_per_pixel, words);
}
