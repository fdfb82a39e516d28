// The hardware back end: an instance for each visible cluster, with three vertices for each triangle it may have.
#version 460

#include "render/visibility/fragment.glsl"

layout(constant_id = 4) const bool double_sided = false;  // the pipeline's face culling suits one kind

layout(location = 0) flat out uvec2 id_and_view;

void main() {
    const uint slot = p.first_slot + gl_InstanceIndex;
    const uint number = gl_VertexIndex / 3;
    const VisibleCluster visible = p.visible.at[slot];
    const ViewRow view = p.views.at[view_of(visible)];
    ClusterReader cluster = open_cluster(visible.address);
    const InstanceInView placement = fetch_instance(p.scene, view, visible.instance);
    id_and_view = uvec2(slot << id_triangle_bits | number, view_of(visible));
    gl_Position = vec4(0, 0, -1, 1);
    if (number >= triangle_count(cluster.header)) return;
    if (has_flag(placement.flags, instance_double_sided) != double_sided) return;

    uvec3 corners = read_corners(cluster, number);
    if (has_flag(placement.flags, instance_mirrored)) corners = corners.xzy;
    const vec4 clip = fetch_vertex(cluster, placement, view, corners[gl_VertexIndex % 3]).clip;
    gl_Position = vec4(clip.xy / guard_band, clip.zw);
}
