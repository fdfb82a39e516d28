// Shares rays among pixels with like lobes. The last pass also puts the result in place of probes and sky.
#version 460

#include "render/lighting/reflector.glsl"
#include "render/screen_space/denoise.glsl"

layout(constant_id = 4) const bool is_last = false;

Reflector own;

float likeness(ViewRow view, ivec2 neighbour) {
    const uvec4 words = p.reflectors.at[pixel_index(view, neighbour)];
    const Reflector other = unpack_reflector(words);
    if (!is_traced(words) || is_mirror(other)) return -1;
    const float turn = distance(own.normal, other.normal) / (0.05 + 2 * own.roughness * own.roughness);
    return clamp(2 - max(turn, abs(own.roughness - other.roughness) / 0.1), 0, 1);
}

void main() {
    const ViewRow view = p.screen.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = own_pixel();
    if (!contains(view, pixel)) return;
    const uvec4 words = p.reflectors.at[pixel_index(view, pixel)];
    if (!is_traced(words)) return;
    own = unpack_reflector(words);
    if (is_mirror(own) && !is_last) return;
    const ivec2 texel = view.atlas_offset + ivec2(gl_GlobalInvocationID.xy);
    const vec4 found =
        is_mirror(own) ? texelFetch(textures[p.mirrored], texel, 0) : filtered(view, depth_at(p.screen, view, pixel));
    if (!is_last) {
        imageStore(images[p.target], texel, found);
    } else if (found.a > 0) {
        const vec4 lit = texelFetch(textures[p.picture], texel, 0);
        const vec3 light = lit.rgb * mix(vec3(1), own.rest, found.a) + own.weight * found.rgb;
        imageStore(images[p.target], texel, vec4(min(light, p.largest_value), lit.a));
    }
}
