// The cached light in mid-air, for water, particles and fog. Every point of a view's volume is one
// that its camera sees, so interpolating among them brings no light from behind a wall.
#ifndef ORIEL_RENDER_IRRADIANCE_AMBIENT_VOLUME_GLSL
#define ORIEL_RENDER_IRRADIANCE_AMBIENT_VOLUME_GLSL

#include "render/irradiance/cached_light.glsl"

// The outer ones pass through the picture's outer pixels.
ivec2 volume_rays_of(CacheView own, ViewRow view) {
    return ivec2(ceil(vec2(view.size) / (own.probe_pixels * volume_coarseness))) + 1;
}

vec4 cube_light(AmbientCubes cubes, uint cube, vec3 normal) {
    const uvec3 faces = uvec3(0, 2, 4) + uvec3(lessThan(normal, vec3(0)));
    return mat3x4(cubes.at[cube].faces[faces.x], cubes.at[cube].faces[faces.y], cubes.at[cube].faces[faces.z]) *
           (normal * normal);
}

// From the first few slices. The directions are unit vectors. A point outside the picture takes the light at its
// border.
CachedLight light_of_slices(CacheAccess cache, uint view_index, ViewRow view, vec3 position, mat3 directions,
                            uint slices) {
    const ivec2 rays = volume_rays_of(cache.views.at[view_index], view);
    const vec2 place = clamp(place_in_picture(view, position) / view.size, 0, 1) * (rays - 1);
    const ivec2 first = min(ivec2(place), rays - 2);
    const float ahead = max(dot(position, view.forward), 1e-20);

    CachedLight sum = no_cached_light;
    float total = 0;
    [[dont_unroll]] for (uint tap = 0; tap < 4 * min(slices, 2); ++tap) {
        const ivec3 side = corner_offset(tap);
        const uint ray = view_index * cache.volume_rays + (first.y + side.y) * rays.x + first.x + side.x;
        const float depth = cache.volume.at[ray * cache.volume_slices].depth;
        const float slice = clamp(log2(depth / ahead), 0, (slices - 1) * 0.9999);
        const vec3 nearness = abs(1 - side - vec3(place - first, fract(slice)));
        // A ray that ends well before the point says little about it.
        const float reach = clamp(2 * depth / ahead, 0.01, 1);
        const float weight = max(nearness.x * nearness.y * nearness.z, 1e-4) * reach * reach;
        const uint cube = ray * cache.volume_slices + uint(slice) + side.z;
        add_weighted(
            sum,
            CachedLight(cube_light(cache.volume, cube, directions[0]), cube_light(cache.volume, cube, directions[1]),
                        cube_light(cache.volume, cube, directions[2])),
            weight);
        total += weight * cache.volume.at[cube].confidence;
    }
    CachedLight light = no_cached_light;
    add_weighted(light, sum, 1 / max(total, 1e-20));
    return light;
}

CachedLight volume_light_at(CacheAccess cache, uint view_index, ViewRow view, vec3 position, mat3 directions) {
    return light_of_slices(cache, view_index, view, position, directions, cache.volume_slices);
}

// Of a point on a surface. In a crevice that no probe can see into, it takes the light of the air before it.
CachedLight surface_light_at(CacheAccess cache, uint view_index, ViewRow view, CachePoint point, mat3 directions) {
    float confidence;
    CachedLight light = cached_light_at(cache, view_index, view, point, directions, confidence);
    if (confidence < 1)
        add_weighted(light, light_of_slices(cache, view_index, view, point.position, directions, 1), 1 - confidence);
    return light;
}

#endif
