// Morphs and skins the vertices of every mesh whose pose has changed, a thread each.
#version 460

#include "render/core/directions.glsl"
#include "render/scene/deform/deform_data.h"

layout(local_size_x = deform_group_size) in;
layout(push_constant, scalar) uniform Push {
    DeformParameters p;
};

// The last job that begins at or before a workgroup.
uint find_job(uint group) {
    uint low = 0;
    for (uint high = p.job_count; high - low > 1;) {
        const uint middle = (low + high) / 2;
        if (p.jobs.at[middle].first_group <= group) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

void morph(DeformJob job, inout RestVertex vertex) {
    precise vec3 position = vertex.position;
    for (uint i = 0; i < vertex.delta_count; ++i) {
        const MorphDelta delta = job.deltas.at[vertex.first_delta + i];
        const float weight = p.values.at[job.first_weight + delta.target];
        position += delta.position * weight;
        vertex.normal += delta.normal * weight;
        vertex.tangent.xyz += delta.tangent * weight;
    }
    vertex.position = position;
}

void skin(DeformJob job, inout RestVertex vertex) {
    mat3x4 rows = mat3x4(0);
    for (uint i = 0; i < vertex.influence_count; ++i) {
        const Influence influence = job.influences.at[vertex.first_influence + i];
        const uint row = (job.first_joint + influence.joint * values_per_joint) / 4;
        JointRows joints = JointRows(p.values);
        rows += mat3x4(joints.at[row], joints.at[row + 1], joints.at[row + 2]) * influence.weight;
    }
    vertex.position = vec4(vertex.position, 1) * rows;
    if (job.vertex_words == 3) return;

    // Scaled to about 1, so that the products below neither vanish nor overflow.
    const vec3 sizes = max(max(abs(rows[0].xyz), abs(rows[1].xyz)), abs(rows[2].xyz));
    const mat3 linear = transpose(mat3(rows)) / max(max(sizes.x, sizes.y), max(sizes.z, 1e-30));
    const mat3 inverse_transpose = cofactors(linear);
    const float handedness = dot(linear[0], inverse_transpose[0]) < 0 ? -1 : 1;
    vertex.normal = inverse_transpose * vertex.normal * handedness;
    vertex.tangent = vec4(linear * vertex.tangent.xyz, vertex.tangent.w * handedness);
}

// As clusters hold directions.
uint pack_direction(vec3 direction) {
    return packSnorm2x16(to_octahedron(unit_or(direction, vec3(0, 0, 1))));
}

void main() {
    const uint group = gl_WorkGroupID.y * deform_groups_per_row + gl_WorkGroupID.x;
    DeformJob job = p.jobs.at[find_job(group)];
    const uint index = (group - job.first_group) * deform_group_size + gl_LocalInvocationID.x;
    if (index >= job.vertex_count) return;

    RestVertex vertex = job.vertices.at[index];
    morph(job, vertex);
    if (vertex.influence_count > 0) skin(job, vertex);
    const bool finite = !any(isnan(vertex.position)) && !any(isinf(vertex.position));

    const uint word = job.first_word + index * job.vertex_words;
    for (uint axis = 0; axis < 3; ++axis) p.posed.at[word + axis] = finite ? floatBitsToUint(vertex.position[axis]) : 0;
    if (job.vertex_words > 3) p.posed.at[word + 3] = pack_direction(vertex.normal);
    if (job.vertex_words > 4)
        p.posed.at[word + 4] = pack_direction(vertex.tangent.xyz) & ~1u | uint(vertex.tangent.w < 0);
}
