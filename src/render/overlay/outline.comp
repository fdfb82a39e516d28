// Draws a line around the pixels that show something selected.
#version 460

#include "render/overlay/display.glsl"
#include "render/overlay/overlay_data.h"
#include "render/visibility/triangle.glsl"

layout(constant_id = 2) const bool with_hits = false;

layout(local_size_x = 32, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    OutlineParameters p;
};

shared uint rows[32];

bool is_selected(ViewRow view, ivec2 pixel) {
    if (any(greaterThanEqual(uvec2(pixel), uvec2(view.size)))) return false;
    const uint index = pixel_index(view, pixel);
    if (with_hits && p.hits.at[index].owner != 0) return true;
    const uvec2 word = p.visibility.at[index];
    if (word.y == 0) return false;
    const uint id = fetch_identity(p.scene, p.visible.at[slot_of(word.x)].instance).object_id;
    const uint first = p.selected.at[gl_WorkGroupID.z];
    uint low = first;
    for (uint high = p.selected.at[gl_WorkGroupID.z + 1]; low < high;) {
        const uint middle = (low + high) / 2;
        if (p.selected.at[middle] <= id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return (low - first) % 2 == 1;
}

// To the nearest pixel that is selected.
float distance_from(ivec2 place) {
    int least = 1000;
    for (int y = -widest_outline; y <= widest_outline; ++y) {
        const uint row = rows[place.y + y];
        const uint right = row >> place.x;
        const uint left = row << (31 - place.x);
        const int x = min(right != 0 ? findLSB(right) : 31, left != 0 ? 31 - findMSB(left) : 31);
        least = min(least, x * x + y * y);
    }
    return sqrt(float(least));
}

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 corner = ivec2(gl_WorkGroupID.xy) * outline_tile_size - widest_outline;
    const ivec2 thread = ivec2(gl_LocalInvocationID.xy);
    if (thread.y == 0) rows[thread.x] = 0;
    barrier();
    for (int y = thread.y; y < 32; y += 8) {
        if (is_selected(view, corner + ivec2(thread.x, y))) atomicOr(rows[y], 1u << thread.x);
    }
    barrier();
    for (int y = thread.y; y < outline_tile_size && thread.x < outline_tile_size; y += 8) {
        const ivec2 place = ivec2(thread.x, y) + widest_outline;
        const float distance = distance_from(place);
        const float cover = clamp(p.width + 1 - distance, 0, 1) * p.color.a;
        if (distance == 0 || cover == 0 || !contains(view, corner + place)) continue;
        const uint index = pixel_index(view, corner + place);
        p.display.at[index] = laid_over(vec4(p.color.rgb, 1) * cover, p.display.at[index]);
    }
}
