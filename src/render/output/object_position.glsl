#ifndef ORIEL_RENDER_OUTPUT_OBJECT_POSITION_GLSL
#define ORIEL_RENDER_OUTPUT_OBJECT_POSITION_GLSL

#include "render/output/output_data.h"
#include "render/scene/geometry.glsl"

vec3 through_frame(ObjectFrame frame, vec3 point) {
    return frame.linear * point + frame.offset;
}

vec3 in_scattered_model(SceneTables scene, uint instance, vec3 point) {
    const ScatterCell cell = scene.scatter.at[scatter_row(instance)];
    const vec4 rows[3] = GenusParts(cell.part).at[0].rows;
    const float scale = ScatterInstances(cell.instances).at[instance % cell_capacity].scale;
    return vec4(point, 1) * mat3x4(rows[0], rows[1], rows[2]) * scale;
}

// The output `object_position` at a point of an instance's mesh.
vec3 object_position_of(SceneTables scene, ObjectFrameAccess objects, uint view_index, uint instance, vec3 point) {
    if (is_scattered(instance)) return in_scattered_model(scene, instance, point);
    if (instance >= objects.first_replica_instance)
        return through_frame(objects.replica_frames.at[instance - objects.first_replica_instance], point);
    const uint id = scene.instances.at[instance].object_id;
    for (uvec2 range = objects.ranges.at[view_index]; range.x < range.y;) {
        const uint middle = (range.x + range.y) / 2;
        const uint found = objects.frames.at[middle].id;
        if (found == id) return through_frame(objects.frames.at[middle], point);
        range = found < id ? uvec2(middle + 1, range.y) : uvec2(range.x, middle);
    }
    return vec3(0);
}

#endif
