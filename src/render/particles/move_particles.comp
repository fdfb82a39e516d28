// Finds where each particle is in its view, lights it, and queues it as a sprite.
#version 460

#include "gpu/parameters.glsl"
#include "render/particles/particle_data.h"
#include "render/visibility/queue.glsl"

layout(constant_id = 2) const bool any_lit = false;
layout(constant_id = 3) const bool any_colliding = false;
LARGE_PARAMETERS(MoveParticlesParameters);

#include "render/lighting/ambient.glsl"
#include "render/lighting/punctual.glsl"
#include "render/particles/path.glsl"
#include "render/particles/tiles.glsl"
#include "render/water/span.glsl"

const float least_edge_pixels = 1.5;
const float brightest_light = 1e8;  // exposed; the sums of many must fit in 64 bits

// The two ends of a particle's streak, from its emitter's origin. False if a collision has ended it.
bool find_ends(Emitter emitter, EmitterBatch batch, uint index, Particle particle, out vec3 head, out vec3 tail) {
    if (!any_colliding || uint64_t(emitter.states) == 0) {
        launch(particle, emitter, p.poses);
        head = position_at(emitter, particle, particle.age);
        tail = emitter.stretch > 0 ? position_at(emitter, particle, max(particle.age - emitter.stretch, 0)) : head;
        return true;
    }
    const ParticleState state = emitter.states.at[slot_in(batch, index)];
    const vec3 bulge = vec3(unpackHalf2x16(state.bulge_xy), unpackHalf2x16(state.bulge_z).x);
    const float seconds = max(state.end_age - state.start_age, 1e-9);
    const float share = clamp((particle.age - state.start_age) / seconds, 0, 1);
    const vec3 velocity = (state.end - state.start + (4 - 8 * share) * bulge) / seconds;
    head = on_parabola(state.start, state.end, bulge, share);
    tail = head - velocity * clamp(particle.age - state.impact_age, 0, emitter.stretch);
    return (state.flags & particle_dies) == 0 || particle.age < state.end_age;
}

// What a white particle scatters toward the eye.
struct Glow {
    vec3 ambient;
    vec3 direct;
    vec3 toward;  // the lights, weighed by their brightness
};

// Of the irradiance over pi. Like dust and smoke, it shines most against the light.
float scattered_share(float cosine) {
    const float forward = cosine * 0.5 + 0.5;
    return 0.5 + forward * forward * forward * forward;
}

Glow glow_at(ViewRow view, uint view_index, ivec2 pixel, vec3 position, float radius, uint visibility_layers) {
    const WorldLighting world = lighting_of(p.light, view, view_index);
    const vec3 ray = ray_direction(view, pixel);
    const vec3 up = vec3(0, 1, 0);
    Surroundings around = surroundings_in_air(p.light, view, view_index, world, position, mat3(up, up, -ray));
    const vec3 ambient =
        irradiance_from(around, around.cached.front, up) + irradiance_from(around, around.cached.back, -ray);
    Glow glow = Glow(ambient / 2, vec3(0), vec3(0));
    const float ahead = dot(position, view.forward);
    const uvec2 run = any_shadows ? p.light.shadows.runs.at[view_index] : uvec2(0);
    LightWalk walk = lights_at(p.light, view, view_index, world, pixel, ahead);
    for (uint index; next_light(walk, p.light.grid_masks, index);) {
        const PunctualLight light = light_of(p.light, world, index);
        const Arrival arrival = arrival_at(view, light, position, radius * radius);
        if (!(arrival.falloff > 0) || !shines_on(light, visibility_layers)) continue;
        vec3 strength = light.intensity * (arrival.falloff * scattered_share(dot(ray, arrival.to_light)) / pi);
        if (any_shadows && (light.flags & light_casts) != 0) {
            LitPoint point;
            point.receiver = Receiver(position, ahead, arrival.to_light, pixel_size(view, ahead), 0, 0);
            strength *= visibility_of(p.light, view, point, run, index, arrival.directional, arrival.offset);
        }
        if (with_media && arrival.directional)
            strength *= light_through_media(p.light.media, view_index, index, position);
        glow.direct += strength;
        glow.toward += arrival.to_light * brightest(strength);
    }
    glow.toward /= max(glow.direct.r + glow.direct.g + glow.direct.b, 1e-30) / 2;
    return glow;
}

// Along the picture's right and down.
vec2 across_view(ViewRow view, vec3 offset) {
    return vec2(dot(offset, normalize(view.plane_right)), dot(offset, normalize(view.plane_down)));
}

// How many pixels a way from a point spans, to whichever side it recedes. To the other it could cross the eye's plane.
vec2 way_in_picture(ViewRow view, vec4 clip, vec3 way) {
    const vec4 heading = project_direction(view.clip_from_world, way);
    return (heading.xy - clip.xy / clip.w * heading.w) / (clip.w + abs(heading.w));
}

// Its half sides across the view, in metres. `streak` is half of the way that it is stretched along.
mat2 axes_of(Emitter emitter, Particle particle, float radius, vec2 streak) {
    const vec3 chances = chances_of(particle, 3) * 2 - 1;
    const float angle =
        2 * pi * (fract((emitter.turn * chances.x + emitter.spin * chances.y * particle.age) / (2 * pi) + 0.5) - 0.5);
    const float stretch = length(streak);
    const vec2 down = stretch > 0 ? -streak / stretch : angle == 0 ? vec2(0, 1) : vec2(-sin(angle), cos(angle));
    return mat2(vec2(down.y, -down.x) * radius, down * (radius + stretch));
}

// The mean of the spot over its circle: it falls as a smoothstep over the outer `softness` of the radius.
float mean_of_spot(float softness) {
    return (1 - softness / 2) * (1 - softness / 2) + softness * softness / 20;
}

void make_speck(Emitter emitter, mat2 axes, inout Sprite sprite, inout vec3 color) {
    const float area = abs(determinant(axes));
    if (emitter.image == no_particle_texture) {
        sprite.alpha *= pi * area * mean_of_spot(emitter.softness);
        return;
    }
    const vec4 mean = textureLod(
        nonuniformEXT(sampler2D(textures[nonuniformEXT(emitter.image)], samplers[clamp_sampler])), vec2(0.5), 16);
    sprite.alpha *= 4 * area * mean.a;
    color *= mean.rgb;
}

// What is too thin or too sharp for the pixels is widened, and made as much fainter.
void make_large(Emitter emitter, mat2 axes, inout Sprite sprite, inout SpriteShape shape) {
    const vec2 radii = vec2(length(axes[0]), length(axes[1]));
    vec2 widening = max(speck_radius_pixels / radii, 1);
    if (emitter.image == no_particle_texture) {
        const float edge = max(emitter.softness, least_edge_pixels / min(radii.x * widening.x, radii.y * widening.y));
        // The radius at which the softer spot keeps its area, and so its middle its alpha.
        const float outer = max(edge / 2 + sqrt(max(mean_of_spot(emitter.softness) - edge * edge / 20, 0)), edge);
        shape.softness = edge / outer;
        sprite.alpha *= mean_of_spot(emitter.softness) / mean_of_spot(shape.softness);
        widening *= outer;
    }
    sprite.alpha /= widening.x * widening.y;
    sprite.flags |= sprite_is_large;
    axes = mat2(axes[0] * widening.x, axes[1] * widening.y);
    shape.own_from_pixels = vec4(inverse(axes));
    shape.reach = emitter.image == no_particle_texture ? sqrt(axes[0] * axes[0] + axes[1] * axes[1])
                                                       : abs(axes[0]) + abs(axes[1]);
}

// `axes` are in metres.
void light_sprite(ViewRow view, Emitter emitter, vec3 position, vec3 color, mat2 axes, inout Sprite sprite,
                  inout SpriteShape shape) {
    const ivec2 pixel = ivec2(clamp(sprite.center, vec2(0), vec2(view.size - 1)));
    color *= emitter.intensity * view.exposure;
    float in_air = sprite.ahead;
    if (uint64_t(p.water.spans) != 0) {
        const WaterSpan span = p.water.spans.at[pixel_index(view, pixel)];
        const WaterBody body = p.water.bodies.at[body_of(span)];
        const float stretch = media_ray(view, pixel).stretch;
        if (sprite.ahead * stretch > span.enter && sprite.ahead * stretch < span.leave) {
            in_air = span.enter / stretch;
            if (emitter.lit_layers != 0) color *= exp(-body.extinction * max(body.center.y - position.y, 0));
        }
    }
    const Haze haze = with_media ? haze_to(p.light.media, view, emitter.view, pixel, in_air) : no_haze;
    sprite.light = color * haze.through;
    if (any_lit && emitter.lit_layers != 0) {
        const Glow glow = glow_at(view, emitter.view, pixel, position, length(axes[0]), emitter.lit_layers);
        const vec2 lean = across_view(view, glow.toward) * mat2(normalize(axes[0]), normalize(axes[1]));
        shape.lean = packHalf2x16(lean / max(length(lean), 1));
        shape.lean_light = min(sprite.light * glow.direct, brightest_light);
        sprite.light *= glow.ambient + glow.direct;
    }
    if (emitter.additive == 0) sprite.light += haze.light * view.exposure;
    sprite.light = min(sprite.light, brightest_light);
}

// Returns the number of tiles that it touches: 0 if it is not seen.
int make_sprite(EmitterBatch batch, uint index, out Sprite sprite, out SpriteShape shape) {
    Emitter emitter = p.emitters.at[batch.emitter];
    const Particle particle = particle_of(emitter, batch, index);
    if (particle.age >= particle.lifetime) return 0;
    const ViewRow view = p.views.at[emitter.view];
    vec3 head;
    vec3 tail;
    if (!find_ends(emitter, batch, index, particle, head, tail)) return 0;
    const vec3 position = emitter.origin + (head + tail) / 2;
    const float ahead = dot(position, view.forward);
    const vec3 chances = chances_of(particle, 1);
    const float life = particle.age / particle.lifetime;
    const LifeStage stage = stage_at(p.stages, emitter, life);
    const float radius = mix(emitter.size.x, emitter.size.y, chances.y) * stage.size / 2;
    // It fades as the eye enters it.
    const float clear = view.orthographic != 0 ? 1 : smoothstep(0, 1, ahead / radius - 0.1);
    const float alpha = emitter.color.a * stage.color.a * clear;
    if (!(ahead > way_to_eye(view) && radius > 0 && alpha > 0)) return 0;

    const vec4 clip = project(view.clip_from_world, position);
    sprite = Sprite(clip.xy / clip.w + view.center, ahead, emitter.view | emitter.additive * sprite_is_additive,
                    vec3(0), alpha);
    shape = SpriteShape(vec4(0), vec3(0), 0, vec2(speck_radius_pixels), 2 * radius * emitter.depth_fade, batch.emitter,
                        0, life, chances_of(particle, 4).xy * 256);
    const vec2 pixels_per_metre = 1 / (vec2(length(view.plane_right), length(view.plane_down)) * clip.w);
    const vec2 streak = way_in_picture(view, clip, (head - tail) / 2) / pixels_per_metre;
    const mat2 axes = axes_of(emitter, particle, radius, streak);
    const mat2 pixel_axes = mat2(axes[0] * pixels_per_metre, axes[1] * pixels_per_metre);
    vec3 color = emitter.color.rgb * stage.color.rgb;
    if (max(length(pixel_axes[0]), length(pixel_axes[1])) <= speck_radius_pixels) {
        make_speck(emitter, pixel_axes, sprite, color);
    } else {
        make_large(emitter, pixel_axes, sprite, shape);
    }
    const ivec2 tiles = tiles_around(sprite.center, shape.reach, view.size).size;
    if (tiles.x == 0 || !(sprite.alpha > 0)) return 0;
    light_sprite(view, emitter, position, color, axes, sprite, shape);
    return tiles.x * tiles.y;
}

void main() {
    const EmitterBatch batch = batch_of(p.batches, p.batch_count, group_index());
    const uint threads = subgroups_per_group * lane_count;
    const uint first = (group_index() - batch.first_group) * particles_per_group;
    const uint end = min(first + particles_per_group, batch.count);
    for (uint index = first; index < end; index += threads) {
        Sprite sprite;
        SpriteShape shape;
        const uint own = index + thread_index() % threads;
        const int tiles = own < end ? make_sprite(batch, own, sprite, shape) : 0;
        uint slot;
        const bool is_kept = reserve_one(p.sprites, tiles > 0, slot);
        if (is_kept) Sprites(p.sprites.items).at[slot] = sprite;
        if (is_kept && (sprite.flags & sprite_is_large) != 0) p.shapes.at[slot] = shape;
        append(p.wide, is_kept && tiles > narrow_tiles, slot);
    }
}
