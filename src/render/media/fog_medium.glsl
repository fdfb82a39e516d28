// The fog within a piece of a ray. The shader declares `p.volumes`.
#ifndef ORIEL_RENDER_SKY_FOG_MEDIUM_GLSL
#define ORIEL_RENDER_SKY_FOG_MEDIUM_GLSL

#include "render/sky/ray_grid.glsl"
#include "render/sky/tiling_noise.glsl"

// The colours are weighted by the optical depth.
struct FogMedium {
    float depth;
    vec3 color;
    vec3 emission;
};

// Where a ray runs inside the cube or the ball from -1 to 1.
vec2 chord_of(vec3 origin, vec3 direction, bool is_round) {
    if (is_round) {
        const float square = dot(direction, direction);
        const float middle = -dot(origin, direction) / square;
        const vec3 nearest = origin + direction * middle;
        return middle + vec2(-1, 1) * sqrt(max(1 - dot(nearest, nearest), 0) / square);
    }
    const vec3 inverse = 1 / mix(direction, vec3(1e-25), lessThan(abs(direction), vec3(1e-25)));
    const vec3 enters = -origin * inverse - abs(inverse);
    const vec3 leaves = -origin * inverse + abs(inverse);
    return vec2(max(max(enters.x, enters.y), enters.z), min(min(leaves.x, leaves.y), leaves.z));
}

float fade_in(FogVolumeRow volume, vec3 point) {
    if (volume.softness == 0) return 1;
    if (volume.is_round != 0) return smoothstep(0, volume.softness, 1 - length(point));
    const vec3 fades = smoothstep(0, volume.softness, 1 - abs(point));
    return fades.x * fades.y * fades.z;
}

float volume_depth(FogVolumeRow volume, MediaRay ray, float start, float end) {
    const mat3x4 rows = mat3x4(volume.x, volume.y, volume.z);
    const vec3 origin = vec4(ray.origin, 1) * rows;
    const vec3 direction = vec4(ray.direction, 0) * rows;
    const vec2 chord = clamp(chord_of(origin, direction, volume.is_round != 0), start, end);
    if (!(chord.x < chord.y)) return 0;
    // Gauss's two points.
    const vec2 ways = mix(chord.xx, chord.yy, vec2(0.2113, 0.7887));
    const float fade =
        (fade_in(volume, origin + direction * ways.x) + fade_in(volume, origin + direction * ways.y)) / 2;
    return volume.density * fade * (chord.y - chord.x);
}

// Its mean is 1, to which it fades where a piece is too long to show patches, and before the froxels end.
float patches_at(Fog fog, vec3 position, float length, float share_of_reach) {
    const float strength =
        fog.patchiness * (1 - smoothstep(1, 4, length / fog.patch_size)) * (1 - smoothstep(0.7, 1, share_of_reach));
    if (strength == 0) return 1;
    const vec3 place = (fog.origin + position / fog.patch_size) * vec3(1, 2, 1);
    const float noise = 0.68 * value_noise(place, fog_period) + 0.32 * value_noise(place * 3, fog_period);
    return mix(1, 2 * smoothstep(0.3, 0.7, noise), strength);
}

// Nothing is seen beyond `hidden`. A volume there must not count, since a piece's fog is spread over all of it.
FogMedium fog_within(Fog fog, MediaRay ray, float start, float end, float hidden) {
    const float seen = hidden > start ? clamp(hidden, mix(start, end, 0.01), end) : end;
    const float depth = height_fog_depth(fog, ray, start, end);
    FogMedium medium = FogMedium(depth, fog.color * depth, vec3(0));
    for (uint index = 0; index < fog.volume_count; ++index) {
        const FogVolumeRow volume = p.volumes.at[fog.first_volume + index];
        const float own = volume_depth(volume, ray, start, seen) * (end - start) / (seen - start);
        medium =
            FogMedium(medium.depth + own, medium.color + volume.color * own, medium.emission + volume.emission * own);
    }
    if (medium.depth == 0) return medium;
    const float middle = (start + end) / 2;
    const float patches =
        patches_at(fog, ray.origin + ray.direction * middle, end - start, middle / (ray.stretch * fog.reach));
    return FogMedium(medium.depth * patches, medium.color * patches, medium.emission * patches);
}

#endif
