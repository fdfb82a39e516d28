// What the air, particles and glass do to a path along its ray. The air's tables hold only what the camera sees, so
// they apply up to the guiding surface.
#ifndef ORIEL_RENDER_PATH_PATH_MEDIA_GLSL
#define ORIEL_RENDER_PATH_PATH_MEDIA_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "render/path/path_state.glsl"
#include "render/sky/media_tables.glsl"

// What the tables hold of the air before some distance. A mirrored ray has left the pixel's clouds and fog behind.
Haze haze_before(float way) {
    const Media media = p.light.media.at[view_index];
    if (!path_has(path_was_reflected)) {
        return haze_to(p.light.media, view, view_index, pixel,
                       way < endless ? way / media_ray(view, pixel).stretch : endless);
    }
    return media.aerial.size.x != 0 && way < endless ? aerial_haze(p.light.media, media, view, pixel, way) : no_haze;
}

void pass_air(float end) {
    if (!with_media || path_has(path_is_guided)) return;
    Haze near = no_haze;
    Haze far = no_haze;
    [[dont_unroll]] for (uint side = p.bounce == 0 ? 1 : 0; side < 2; ++side) {
        near = far;
        far = haze_before(min(path.travelled + (side == 0 ? ray.start : end), endless));
    }
    const vec3 reached = max(near.through, 1e-6);
    Haze between = Haze(max(far.light - near.light, 0) / reached, min(far.through / reached, 1));
    if (path_has(path_was_reflected)) {
        between = in_front(fog_along(p.light.media, view, view_index, pixel, point_on_ray(ray.start), ray.direction,
                                     min(end - ray.start, 1e9)),
                           between);
    }
    pass_veil(between.light, between.through);
}

// The particles that lie behind the nearest translucent surface.
void pass_hidden_particles() {
    if (!with_particles || !with_translucency || path_has(path_passed_particles | path_was_reflected)) return;
    const vec4 particles = texelFetch(textures[p.particles], view.atlas_offset + pixel, 0);
    pass_veil(particles.rgb / view.exposure, vec3(1 - particles.a));
    path.flags |= path_passed_particles;
}

void enter_volume(Lobes lobes) {
    const vec4 values = min(vec4(lobes.attenuation, lobes.thickness), 65504);
    path.volume = uvec2(packHalf2x16(values.xy), packHalf2x16(values.zw));
}

// By the Beer-Lambert law. A ray that does not end at the volume's far side may have left an open mesh, and counts only
// the material's thickness.
void pass_volume(float end, bool ends_at_far_side) {
    if (!with_translucency || path.volume == uvec2(0)) return;
    const vec4 values = vec4(unpackHalf2x16(path.volume.x), unpackHalf2x16(path.volume.y));
    path.throughput *= exp(-values.xyz * min(end - ray.start, ends_at_far_side ? unlimited_distance : values.w));
}

#endif
