// A probe's unblurred map, from its six pictures.
#version 460

#include "render/probe/probe_faces.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    const uvec2 texel = gl_GlobalInvocationID.xy;
    if (any(greaterThan(texel, uvec2(p.steps)))) return;
    const vec3 direction = map_direction(texel, p.steps);
    const vec3 size = abs(direction);
    const uint axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    const uint face = 2 * axis + (direction[axis] < 0 ? 1 : 0);
    const vec3 seen = direction * face_axes(face);
    imageStore(images[p.target], ivec2(texel), vec4(sample_face(face, seen.xy / seen.z), 1));
}
