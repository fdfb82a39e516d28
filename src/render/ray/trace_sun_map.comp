// Fills a SunMap, with a ray from the sun through the middle of each texel.
#version 460

#include "render/ray/ray_data.h"

layout(local_size_x = 8, local_size_y = 8) in;

layout(push_constant, scalar) uniform Push {
    TraceSunMapParameters p;
};

const bool stops_at_blocker = false;

#include "render/ray/traverse.glsl"

void main() {
    const SunMap map = SunMaps(p.map).at[0];
    const uvec2 texel = gl_GlobalInvocationID.xy;
    const vec3 start = vec3((vec2(texel) + 0.5 - map.side / 2) / map.texels_per_metre, map.reach);
    const TracedHit hit = trace(ray_in_view(0, map.axes * start, -map.axes[2], vec2(0, 2 * map.reach), meets_casters));
    const float height = hit.instance == no_instance ? -1e30 : (map.reach - hit.distance) * map.texels_per_metre;
    const bool is_translucent =
        hit.instance != no_instance && has_flag(instance_at(walk.hit_leaf).flags, instance_translucent);
    p.map.at[sun_map_words + texel.y * map.side + texel.x] = floatBitsToUint(height) & ~1u | uint(is_translucent);
}
