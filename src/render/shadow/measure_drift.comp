// A thread for each box of casters and each kept cascade: finds how far their shadows may have moved since the frame
// before, and notes that in the pages under the box.
#version 460

#include "render/scene/geometry.glsl"
#include "render/shadow/shadow_data.h"
#include "render/visibility/pages.glsl"
#include "render/visibility/queue.glsl"

layout(constant_id = 2) const uint subject = drift_of_scatter;
layout(push_constant, scalar) uniform Push {
    MeasureDriftParameters p;
};

const float anywhere = 1e30;

// Casters, relative to the view's origin, and how far they have moved.
struct Movers {
    vec3 center;
    vec3 half_size;
    float metres;
};
const Movers no_movers = Movers(vec3(0), vec3(0), 0);

float nearest_distance(vec3 center, vec3 half_size) {
    return length(max(abs(center) - half_size, 0));
}

bool has_moving_graph(uint flags, Scroll scroll) {
    return p.has_moving_graphs != 0 && scroll.seconds != 0 && master_in(flags) >= first_graph_master &&
           has_flag(flags, instance_shaped_by_material);
}

Movers movers_in(CasterBox box, ViewRow view, Scroll scroll) {
    const vec3 low = from_origin(view, box.low, vec3(0));
    const vec3 high = from_origin(view, box.high, vec3(0));
    const Movers movers = Movers((low + high) / 2, (high - low) / 2, anywhere);
    const float away = nearest_distance(movers.center, movers.half_size) - scroll.eye_metres;
    return box.world == view.world && box.draw_distance > max(away, 0) ? movers : no_movers;
}

// How far the part of any instance of a cell reaches from that instance's origin.
float reach_of(ScatterCell cell, GenusPart part) {
    const MeshRecord mesh = p.scene.meshes.at[part.mesh];
    const mat3 rows = mat3(part.rows[0].xyz, part.rows[1].xyz, part.rows[2].xyz);
    const vec3 center = mesh.box_center * rows + vec3(part.rows[0].w, part.rows[1].w, part.rows[2].w);
    return cell.largest_scale *
           length(abs(center) + mesh.box_half_size * mat3(abs(rows[0]), abs(rows[1]), abs(rows[2])));
}

// Plants sway, and as the camera moves they shrink, appear and change their models. Whatever can never move a shadow
// by `unseen` metres in all does not count.
Movers movers_in(ScatterCell cell, ViewRow view, Scroll scroll, float unseen) {
    if (cell.world != view.world || cell.count == 0) return no_movers;
    const GenusPart part = GenusParts(cell.part).at[0];
    const float offset = has_flag(part.flags, instance_displaced) ? p.scene.materials.at[part.material].reach : 0;
    const vec3 center = from_origin(view, cell.center_high, cell.center_low);
    const vec2 span = vec2(nearest_distance(center, cell.half_size) - scroll.eye_metres,
                           length(abs(center) + cell.half_size) + scroll.eye_metres);
    if (span.x >= part.distances.y || span.y < part.distances.x || scattered_flags_in(view, part.flags) == 0)
        return no_movers;
    const float reach = reach_of(cell, part);
    if (reach + offset < unseen) return no_movers;

    const float sway = gust_reach * length(part.lean) * reach;
    float metres = sway < unseen ? 0 : sway * fastest_gust * abs(part.gust_hertz * scroll.seconds);
    if (span.y > part.shrinking.x)
        metres += reach * min(scroll.eye_metres / max(part.shrinking.y - part.shrinking.x, 1e-20), 1);
    const bool changes_model = (part.distances.x > 0 && span.x < part.distances.x) ||
                               (part.distances.y < part.shrinking.y && span.y >= part.distances.y);
    if ((changes_model && scroll.eye_metres > 0) || has_moving_graph(part.flags, scroll)) metres = anywhere;
    return Movers(center, cell.half_size + vec3(sway, 0, sway) + offset, metres);
}

void main() {
    const uint index = thread_index();
    const uint view_index = gl_WorkGroupID.z;
    const ViewRow view = p.shadow_views.at[view_index];
    if (index >= p.count || !has_flag(view.flags, view_of_stale_pages)) return;
    const Scroll scroll = p.scrolls.at[view_index];
    if (scroll.source_size.x == 0) return;

    const float allowed = max(p.allowed_texels, 1e-6) / view.pixels_per_metre;
    Movers movers = no_movers;
    if (subject == drift_of_scatter) movers = movers_in(p.scene.scatter.at[index], view, scroll, allowed);
    if (subject == drift_of_changes)
        movers = movers_in(p.boxes.at[(p.first + index) % changed_box_capacity], view, scroll);
    if (subject == drift_of_graphs && has_moving_graph(p.scene.instances.at[index].flags, scroll))
        movers = movers_in(p.boxes.at[index], view, scroll);
    if (movers.metres == 0) return;

    const vec2 center = project(view.clip_from_world, movers.center).xy + view.center;
    const vec2 reach = 1 + vec2(dot(abs(view.clip_from_world.x.xyz), movers.half_size),
                                dot(abs(view.clip_from_world.y.xyz), movers.half_size));
    const vec2 low = max(center - reach, 0);
    const vec2 high = min(center + reach, view.size - 1);
    if (!all(lessThanEqual(low, high))) return;
    const ivec2 first = page_of(p.stale, view_index, ivec2(low));
    const ivec2 last = page_of(p.stale, view_index, ivec2(high));
    const uint step = floatBitsToUint(min(movers.metres, 2 * allowed) / allowed);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x)
            atomicMax(p.steps.at[view_index * pages_per_cascade + y * page_grid_side + x], step);
    }
}
