// What the atmosphere, clouds and fog do to the light on its way from the sun to a point, and from there to the eye.
// With no air, `view_media` is null.
#ifndef ORIEL_RENDER_SKY_MEDIA_TABLES_GLSL
#define ORIEL_RENDER_SKY_MEDIA_TABLES_GLSL

#include "render/sky/atmosphere.glsl"
#include "render/sky/ray_grid.glsl"

const Haze no_haze = Haze(vec3(0), vec3(1));

// A cloud that lets less through counts as opaque, or the sun's disc would show.
const float opaque_cloud = 0.004;

Haze in_front(Haze near, Haze far) {
    return Haze(near.light + near.through * far.light, near.through * far.through);
}

// Along X and Z, for each metre that a ray to the sun rises.
vec2 sun_slant(Sky sky) {
    return sky.to_sun.xz / max(sky.to_sun.y, lowest_shadow_sine);
}

// What passes the clouds on average.
float mean_cloud_light(CloudLayer clouds) {
    return clouds.density > 0 ? 1 - clouds.coverage * clouds.shadows : 1;
}

float cloud_light_at(ViewMedia view_media, Media media, vec3 position) {
    const CloudLayer clouds = media.sky.clouds;
    const float last = media.cloud_shadows.size.x - 1;
    const vec2 in_base = position.xz + sun_slant(media.sky) * (clouds.base - position.y);
    const vec2 place = clamp((in_base - media.shadow_corner) / (cloud_shadow_span * clouds.size), 0, 1);
    const Taps taps = taps_at(media.cloud_shadows, place * last);
    CloudShadows map = CloudShadows(address_of(view_media, media.cloud_shadows));
    float light = 0;
    for (int i = 0; i < 4; ++i) light += taps.weights[i] * map.at[taps.indices[i]];
    const float outside = smoothstep(0.4, 0.5, max(abs(place.x - 0.5), abs(place.y - 0.5)));
    const float above = clamp((position.y - clouds.base) / clouds.thickness, 0, 1);
    return mix(mix(light, mean_cloud_light(clouds), outside), 1, above);
}

// What reaches a point of one of its world's lights. Only the sun is dimmed. `view_media` is not null.
vec3 light_through_media(ViewMedia view_media, uint view_index, uint light, vec3 position) {
    if (view_media.at[view_index].sun != light) return vec3(1);
    const Media media = view_media.at[view_index];
    const vec3 clear = media.has_atmosphere != 0 ? sun_through_atmosphere(media.sky, position) : vec3(1);
    return media.cloud_shadows.size.x != 0 ? clear * cloud_light_at(view_media, media, position) : clear;
}

Haze aerial_haze(ViewMedia view_media, Media media, ViewRow view, vec2 pixel, float way) {
    const uint slice = min(uint(pow(way / aerial_reach, 1.0 / 3) * (aerial_slices - 1)), aerial_slices - 2);
    const float share = min((way - aerial_distance(slice)) / (aerial_distance(slice + 1) - aerial_distance(slice)), 1);
    const Taps taps = taps_at(media.aerial, pixel / ray_spacing(media.aerial, view));
    Hazes cells = Hazes(address_of(view_media, media.aerial));
    Haze sum = Haze(vec3(0), vec3(0));
    for (int i = 0; i < 8; ++i) {
        const Haze cell = cells.at[taps.indices[i & 3] + index_in(media.aerial, ivec2(0), slice + (i >> 2))];
        const float weight = taps.weights[i & 3] * (i < 4 ? 1 - share : share);
        sum = Haze(sum.light + cell.light * weight, sum.through + cell.through * weight);
    }
    return sum;
}

// A ray's cloud is taken to be spread evenly over its span, so that it serves points at any distance.
Haze cloud_haze(ViewMedia view_media, Media media, ViewRow view, vec2 pixel, float way) {
    const Taps taps = taps_at(media.cloud_rays, pixel / ray_spacing(media.cloud_rays, view));
    CloudRays rays = CloudRays(address_of(view_media, media.cloud_rays));
    vec4 sum = vec4(0);
    for (int i = 0; i < 4; ++i) {
        const CloudRay ray = rays.at[taps.indices[i]];
        if (ray.through == 1 || way <= ray.span.x) continue;
        const float share = (way - ray.span.x) / max(ray.span.y - ray.span.x, 1e-6);
        const float opacity = 1 - (share < 1 ? pow(max(ray.through, opaque_cloud), share) : ray.through);
        sum += vec4(ray.light / (1 - ray.through), 1) * (opacity * taps.weights[i]);
    }
    return Haze(sum.rgb, vec3(sum.a > 0.99999 ? 0 : 1 - sum.a));
}

vec4 filter_froxels(ViewMedia view_media, Media media, Taps taps, uint slice) {
    Froxels cells = Froxels(address_of(view_media, media.froxels));
    const uvec4 indices = taps.indices + index_in(media.froxels, ivec2(0), slice);
    return mat4(cells.at[indices.x], cells.at[indices.y], cells.at[indices.z], cells.at[indices.w]) * taps.weights;
}

Haze fog_haze(ViewMedia view_media, Media media, ViewRow view, vec2 pixel, MediaRay ray, float ahead) {
    const Fog fog = media.fog;
    const Taps taps = taps_at(media.froxels, pixel / ray_spacing(media.froxels, view));
    const uint slice = min(uint(sqrt(min(ahead / fog.reach, 1)) * fog_slices), fog_slices - 1);
    const vec2 ends = vec2(froxel_distance(fog, slice), froxel_distance(fog, slice + 1));
    const vec4 near = slice == 0 ? vec4(0) : filter_froxels(view_media, media, taps, slice);
    const vec4 far = filter_froxels(view_media, media, taps, slice + 1);
    const float share = clamp((ahead - ends.x) / (ends.y - ends.x), 0, 1);
    const float depth = max(far.a - near.a, 0);
    const float lit = share * mean_transmittance(depth * share) / mean_transmittance(depth);
    const Haze within = Haze(mix(near.rgb, far.rgb, lit), vec3(exp(-near.a - depth * share)));
    if (ahead <= fog.reach || fog.density == 0) return within;
    const float beyond = exp(-height_fog_depth(fog, ray, fog.reach * ray.stretch, ahead * ray.stretch));
    return in_front(within, Haze(filter_froxels(view_media, media, taps, 0).rgb * (1 - beyond), vec3(beyond)));
}

// The height fog along a ray that is not the pixel's own, lit as that is beyond its froxels.
Haze fog_along(ViewMedia view_media, ViewRow view, uint view_index, ivec2 pixel, vec3 origin, vec3 direction,
               float way) {
    const Media media = view_media.at[view_index];
    if (media.froxels.size.x == 0 || media.fog.density == 0) return no_haze;
    const float through = exp(-height_fog_depth(media.fog, MediaRay(origin, direction, 1), 0, way));
    const Taps taps = taps_at(media.froxels, pixel / ray_spacing(media.froxels, view));
    return Haze(filter_froxels(view_media, media, taps, 0).rgb * (1 - through), vec3(through));
}

// `ahead` is along the view's axis. The sky, which is `endless`, already holds the atmosphere.
Haze haze_to(ViewMedia view_media, ViewRow view, uint view_index, ivec2 pixel, float ahead) {
    if (uint64_t(view_media) == 0 || !(ahead > 0)) return no_haze;
    const Media media = view_media.at[view_index];
    const MediaRay ray = media_ray(view, pixel);
    const float way = ahead * ray.stretch;
    Haze haze =
        media.aerial.size.x != 0 && ahead < endless ? aerial_haze(view_media, media, view, pixel, way) : no_haze;
    if (media.cloud_rays.size.x != 0) haze = in_front(cloud_haze(view_media, media, view, pixel, way), haze);
    if (media.froxels.size.x != 0) haze = in_front(fog_haze(view_media, media, view, pixel, ray, ahead), haze);
    return haze;
}

#endif
