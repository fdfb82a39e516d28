// What some single pixels show.
#version 460

#include "render/output/pick_data.h"
#include "render/visibility/triangle.glsl"

layout(constant_id = 2) const bool with_hits = false;
layout(constant_id = 3) const bool with_water = false;

layout(local_size_x = 128) in;
layout(push_constant, scalar) uniform Push {
    PickParameters p;
};

void main() {
    const uint index = gl_GlobalInvocationID.x;
    if (index >= p.count) return;
    const PickQuery query = p.queries.at[index];
    const ViewRow view = p.views.at[query.view];
    const uvec2 words = p.visibility.at[pixel_index(view, query.pixel)];
    const float depth = uintBitsToFloat(words.y);
    PickAnswer answer = PickAnswer(0, vec3(0), 0);
    const OverlayHit hit = with_hits ? p.hits.at[pixel_index(view, query.pixel)] : OverlayHit(0, 0);
    if (hit.owner != 0) {
        answer = PickAnswer(0, point_ahead(view, query.pixel, hit.ahead), hit.owner);
    } else if (with_water && p.water.at[pixel_index(view, query.pixel)].object_id != 0) {
        const WaterHit water = p.water.at[pixel_index(view, query.pixel)];
        answer = PickAnswer(water.object_id, point_ahead(view, query.pixel, water.ahead), 0);
    } else if (depth > 0) {
        answer.id = fetch_identity(p.scene, p.visible.at[slot_of(words.x)].instance).object_id;
        answer.position = world_position(view, query.pixel, depth);
    }
    p.answers.at[index] = answer;
}
