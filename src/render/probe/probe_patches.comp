// Sums a probe's pictures into patches: a workgroup for each coarse one, and a thread for each fine one.
#version 460

#include "render/probe/probe_faces.glsl"

layout(local_size_x = patches_per_face) in;

shared LightPatch parts[patches_per_face];

const uint fine_side = patch_side * patch_side;  // of a face

LightPatch fine_patch(uint face, uvec2 cell) {
    const uint taps = (p.faces.at[face].size.x + fine_side - 1) / fine_side;  // each way; no pixel is left out
    vec3 sum = vec3(0);
    for (uint i = 0; i < taps * taps; ++i) {
        sum += sample_face(face, (cell + (vec2(i % taps, i / taps) + 0.5) / taps) / fine_side * 2 - 1);
    }
    const vec3 point = vec3((cell + 0.5) / fine_side * 2 - 1, 1);
    const float solid_angle = 4.0 / (fine_side * fine_side) / pow(length(point), 3);
    const vec3 middle = face_axes(face) * normalize(point);
    return LightPatch(sum / (taps * taps) * solid_angle, solid_angle, middle, middle, uvec2(0));
}

LightPatch coarse_patch() {
    LightPatch whole = LightPatch(vec3(0), 0, vec3(0), vec3(0), uvec2(0));
    for (uint i = 0; i < patches_per_face; ++i) {
        whole.power += parts[i].power;
        whole.solid_angle += parts[i].solid_angle;
        whole.middle += parts[i].middle * parts[i].solid_angle;
        whole.center += parts[i].center * dot(parts[i].power, vec3(1));
    }
    whole.middle = normalize(whole.middle);
    whole.center = unit_or(whole.center, whole.middle);
    return whole;
}

void main() {
    const uint coarse = gl_WorkGroupID.x;
    const uint fine = gl_LocalInvocationID.x;
    const uvec2 corner = uvec2(coarse, coarse / patch_side) % patch_side * patch_side;
    parts[fine] = fine_patch(coarse / patches_per_face, corner + uvec2(fine % patch_side, fine / patch_side));
    p.patches.at[coarse_patch_count + coarse * patches_per_face + fine] = parts[fine];
    barrier();
    if (fine == 0) p.patches.at[coarse] = coarse_patch();
}
