// The inputs and outputs of a custom pass's compute shader: see CustomPass in oriel/vulkan.h. Compile the shader for
// Vulkan 1.3, with no descriptors and with any workgroup size whose z is 1. Oriel reserves the specialization constants
// 0 to 7.
#ifndef ORIEL_PASS_GLSL
#define ORIEL_PASS_GLSL

#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

// One view of the frame.
struct OrielView {
    ivec2 size;         // The view's size in pixels.
    uint first_pixel;   // The index of its top left pixel in colour and depth.
    uint row_pitch;     // The number of elements from one row to the next.
    vec3 eye;           // The camera's position in world space.
    uint index;         // The view's index in the frame.
    vec3 forward;       // The unit vector along which the camera looks.
    uint orthographic;  // 1 for an orthographic camera, and 0 for a perspective one.
    vec3 plane_corner;  // The top left pixel's point on the image plane: see oriel_position.
    vec3 plane_right;   // The step on that plane from one column to the next.
    vec3 plane_down;    // The step on that plane from one row to the next.
    uint reserved[11];  // Padding, for later versions.
};

// Pointers to arrays of views, of HDR colours and of 32-bit words.
layout(buffer_reference, scalar) readonly buffer OrielViews {
    OrielView at[];
};
layout(buffer_reference, scalar) buffer OrielColors {
    vec4 at[];
};
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer OrielWords {
    uint at[];
};

// What the GBuffer holds of the opaque surface in a pixel, with its textures and decals. Colours are linear.
struct OrielSurface {
    vec3 base_color;  // The colour that it reflects.
    float occlusion;  // The share of ambient light that its occlusion texture lets through.
    vec3 normal;      // The unit shading normal, along the world's axes.
    float roughness;  // From 0 for a mirror to 1 for matte.
    vec3 emission;    // The light that it gives off, in nits.
    float metallic;   // From 0 for a dielectric to 1 for a metal.
};
layout(buffer_reference, scalar) readonly buffer OrielSurfaces {
    OrielSurface at[];
};

// More inputs, each with an entry for every pixel. An address is 0 unless the pass asks for that input.
layout(buffer_reference, scalar, buffer_reference_align = 8) readonly buffer OrielInputs {
    OrielWords normals;       // The bits of three floats: see oriel_normal.
    OrielWords motion;        // The bits of two floats: see oriel_motion.
    OrielWords ids;           // See oriel_id.
    OrielSurfaces surfaces;   // See oriel_surface.
    OrielWords chosen_ids;    // See oriel_chosen_id.
    OrielWords chosen_depth;  // The bits of a float: see oriel_chosen_depth.
};

// The push constants. An address is 0 if the pass has no such resource.
layout(push_constant, scalar) uniform OrielPass {
    OrielViews views;     // The views that are drawn together.
    uint64_t source;      // The colour before this pass: see oriel_color.
    uint64_t target;      // The colour after this pass: see oriel_store.
    OrielWords depth;     // The bits of a float for each pixel: see oriel_depth.
    uint64_t parameters;  // The address of CustomPass::parameters. Cast it to a buffer reference of your own.
    uint64_t buffers[8];  // The addresses of CustomPass::buffers, to be cast in the same way.
    uint packed_color;    // 1 if a colour is four bytes, and 0 if it is four floats.
    uint view_count;      // The number of entries in `views`.
    OrielInputs inputs;   // Normals, motion, ids, surfaces and the chosen entities.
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

// The index of a pixel in colour and depth. A pixel outside the view is clamped to the view's edge.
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

// A pixel's depth in metres along the view's axis. It is 0 where nothing is hit, or without CustomPass::reads_depth.
float oriel_depth(ivec2 pixel) {
    return uint64_t(oriel.depth) == 0 ? 0 : uintBitsToFloat(oriel.depth.at[oriel_index(pixel)]);
}

// A pixel's normal, as in Pictures::normal. It is 0 where nothing is hit, or without CustomPass::reads_normals.
vec3 oriel_normal(ivec2 pixel) {
    OrielWords words = oriel.inputs.normals;
    if (uint64_t(words) == 0) return vec3(0);
    const uint first = 3 * oriel_index(pixel);
    return uintBitsToFloat(uvec3(words.at[first], words.at[first + 1], words.at[first + 2]));
}

// How many pixels right and down a pixel's point has come, as in Pictures::motion. It is 0 without
// CustomPass::reads_motion.
vec2 oriel_motion(ivec2 pixel) {
    OrielWords words = oriel.inputs.motion;
    if (uint64_t(words) == 0) return vec2(0);
    const uint first = 2 * oriel_index(pixel);
    return uintBitsToFloat(uvec2(words.at[first], words.at[first + 1]));
}

// A pixel's object id, as in Pictures::ids. It is 0 where nothing is hit, or without CustomPass::reads_ids.
uint oriel_id(ivec2 pixel) {
    return uint64_t(oriel.inputs.ids) == 0 ? 0 : oriel.inputs.ids.at[oriel_index(pixel)];
}

// The surface whose depth oriel_depth gives. It is all 0 where nothing is hit, or without CustomPass::reads_surfaces.
OrielSurface oriel_surface(ivec2 pixel) {
    if (uint64_t(oriel.inputs.surfaces) == 0) return OrielSurface(vec3(0), 0, vec3(0), 0, vec3(0), 0);
    return oriel.inputs.surfaces.at[oriel_index(pixel)];
}

// The object id that a pixel would have if the scene held only CustomPass::chosen_entities, or 0.
uint oriel_chosen_id(ivec2 pixel) {
    return uint64_t(oriel.inputs.chosen_ids) == 0 ? 0 : oriel.inputs.chosen_ids.at[oriel_index(pixel)];
}

// The depth of that object in metres along the view's axis, or 0.
float oriel_chosen_depth(ivec2 pixel) {
    OrielWords words = oriel.inputs.chosen_depth;
    return uint64_t(words) == 0 ? 0 : uintBitsToFloat(words.at[oriel_index(pixel)]);
}

// The vector from the camera to the point that a pixel shows at the given depth, along the world's axes.
vec3 oriel_position(ivec2 pixel, float depth) {
    const OrielView view = oriel_view();
    const vec3 point = view.plane_corner + float(pixel.x) * view.plane_right + float(pixel.y) * view.plane_down;
    return view.orthographic != 0 ? point + view.forward * depth : point * depth;
}

#endif
