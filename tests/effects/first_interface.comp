// A pass as it is compiled against the first oriel/pass.glsl, whose push constants ended at `view_count`. It shows each
// of them.
#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_scalar_block_layout : require

layout(local_size_x = 8, local_size_y = 8) in;
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Floats {
    float at[];
};
layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Views {
    uint at[][32];
};
layout(push_constant, scalar) uniform Push {
    Views views;
    Floats source;
    Floats target;
    Floats depth;
    Floats parameters;
    Floats buffers[8];
    uint packed_color;
    uint view_count;
};

void main() {
    const uvec3 thread = gl_GlobalInvocationID;
    if (thread.x >= views.at[thread.z][0] || thread.y >= views.at[thread.z][1]) return;
    const uint index = views.at[thread.z][2] + thread.y * views.at[thread.z][3] + thread.x;
    target.at[4 * index] = source.at[4 * index] * parameters.at[0];
    target.at[4 * index + 1] = depth.at[index];
    target.at[4 * index + 2] = 10 * view_count + packed_color + buffers[0].at[0];
}
