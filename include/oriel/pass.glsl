// What the compute shader of a custom pass is given: see CustomPass in oriel/vulkan.h. Compile it for Vulkan 1.3, with
// any workgroup size that is one deep, and no descriptors. The specialization constants 0 to 7 are Oriel's.
#ifndef ORIEL_PASS_GLSL
#define ORIEL_PASS_GLSL

#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

struct OrielView {
    ivec2 size;         // in pixels
    uint first_pixel;   // see oriel_index
    uint row_pitch;     // likewise
    vec3 eye;           // in the world
    uint index;         // its place in the frame
    vec3 forward;       // a unit vector
    uint orthographic;  // 0 or 1
    vec3 plane_corner;  // see oriel_position
    vec3 plane_right;   // likewise
    vec3 plane_down;    // likewise
    uint reserved[11];
};

layout(buffer_reference, scalar) readonly buffer OrielViews {
    OrielView at[];
};
layout(buffer_reference, scalar) buffer OrielColors {
    vec4 at[];
};
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer OrielWords {
    uint at[];
};

// Addresses are 0 where the pass has no such thing.
layout(push_constant, scalar) uniform OrielPass {
    OrielViews views;     // those that are drawn together
    uint64_t source;      // see oriel_color
    uint64_t target;      // see oriel_store
    OrielWords depth;     // see oriel_depth
    uint64_t parameters;  // CustomPass::parameters; cast it to a buffer reference of your own
    uint64_t buffers[8];  // CustomPass::buffers; likewise
    uint packed_color;    // 1 if a colour is four bytes, 0 if it is four floats
    uint view_count;
}
oriel;

// This thread's view.
OrielView oriel_view() {
    return oriel.views.at[gl_GlobalInvocationID.z];
}

// This thread's pixel, from the top left. It may lie outside the view.
ivec2 oriel_pixel() {
    return ivec2(gl_GlobalInvocationID.xy);
}

// Whether this thread's pixel is in its view.
bool oriel_inside() {
    return all(lessThan(oriel_pixel(), oriel_view().size));
}

// Where a pixel lies in colour and depth. One outside the view counts as the nearest inside.
uint oriel_index(ivec2 pixel) {
    const OrielView view = oriel_view();
    const ivec2 inside = clamp(pixel, ivec2(0), view.size - 1);
    return view.first_pixel + inside.y * view.row_pitch + inside.x;
}

// Any pixel's colour before this pass: premultiplied radiance at the HDR point, sRGB from 0 to 1 at the LDR point.
vec4 oriel_color(ivec2 pixel) {
    const uint index = oriel_index(pixel);
    if (oriel.packed_color != 0) return unpackUnorm4x8(OrielWords(oriel.source).at[index]);
    return OrielColors(oriel.source).at[index];
}

// Changes the colour of this thread's pixel. Does nothing outside the view, or without CustomPass::writes_color.
void oriel_store(vec4 color) {
    if (!oriel_inside() || oriel.target == 0) return;
    const uint index = oriel_index(oriel_pixel());
    if (oriel.packed_color != 0) {
        OrielWords(oriel.target).at[index] = packUnorm4x8(color);
    } else {
        OrielColors(oriel.target).at[index] = color;
    }
}

// Metres along the view's axis; 0 where nothing is hit, or without CustomPass::reads_depth.
float oriel_depth(ivec2 pixel) {
    return uint64_t(oriel.depth) == 0 ? 0 : uintBitsToFloat(oriel.depth.at[oriel_index(pixel)]);
}

// From the eye to the point at some depth behind a pixel, along the world's axes.
vec3 oriel_position(ivec2 pixel, float depth) {
    const OrielView view = oriel_view();
    const vec3 point = view.plane_corner + float(pixel.x) * view.plane_right + float(pixel.y) * view.plane_down;
    return view.orthographic != 0 ? point + view.forward * depth : point * depth;
}

#endif
