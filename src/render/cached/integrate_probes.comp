// A subgroup sums the paths of one probe into its irradiance map, in the order of their numbers.
//
// The sky's light is kept as the share of it that gets through: the sum over the paths that escape, over the sum that
// they would all give if none were blocked (Heitz, Hill and McGuire 2018, "Combining analytic direct illumination and
// stochastic shadows"). That has no noise in the open, and none in a closed room.
//
// The bounces that were not traced are a geometric series. Its first term is the light of the last traced one, and its
// ratio is the share of the paths' throughput that reached one more surface after that.
#version 460
#include "gpu/parameters.glsl"
#include "render/cached/probe_wave.glsl"
#include "render/irradiance/probe_maps.glsl"
#include "render/lighting/view_lighting.glsl"

LARGE_PARAMETERS(IntegrateProbesParameters);

layout(constant_id = 2) const bool with_emitters = false;

const uint texels_per_lane = (irradiance_texels + lane_count - 1) / lane_count;

// What one path has found.
struct Finding {
    vec3 direction;
    vec3 radiance;  // with that of the sky
    vec3 sky;       // the radiance that the sky has there
    float escaped;  // the brightness of as much of that as arrives
    vec3 to_emitter;
    vec3 emitted;  // the radiance from there, over the density of its direction
};

struct TexelSums {
    vec3 radiance;
    vec3 sky;
    float escaped;
    float cosines;
    vec3 emitted;
};

vec4 sum_at(uint slot, uint sum) {
    return p.sums.at[place_of_sum(p.slots, slot * sums_per_path + sum)];
}

// What the light of the last bounce is multiplied by, to stand for the later ones too.
vec3 last_bounce_gain(uint first_slot, uint paths) {
    const float largest_ratio = 0.97;
    // A few paths that all happen to go on must not make the series nearly endless.
    const float doubted_throughput = 0.5;
    vec3 before = vec3(0);
    vec3 after = vec3(0);
    for (uint path = gl_SubgroupInvocationID; path < paths; path += lane_count) {
        [[unroll]] for (uint channel = 0; channel < 3; ++channel) {
            before[channel] += sum_at(first_slot + path, channel).w;
            after[channel] += sum_at(first_slot + path, kind_count + channel).w;
        }
    }
    const vec3 ratio = clamp(subgroupAdd(after) / (subgroupAdd(before) + doubted_throughput), 1e-6, largest_ratio);
    return (1 - pow(ratio, vec3(p.later_bounces + 1))) / (1 - ratio);
}

float brightness_of(vec3 color) {
    return color.r + color.g + color.b;
}

Finding finding_of(uint slot, WorldLighting world, vec3 gain) {
    const PathGuide guide = p.guides.at[slot];
    const vec3 sky = sample_band(world, panorama_place(world, guide.matte), path_band) * world.scale;
    const vec3 escaped = sky * sum_at(slot, sum_of_veil).rgb;
    vec3 radiance = escaped;
    for (uint kind = 0; kind < kind_count; ++kind)
        radiance += sum_at(slot, kind).rgb * gain + sum_at(slot, kind_count + kind).rgb;
    return Finding(guide.matte, any(isnan(radiance * 0)) ? vec3(0) : radiance, sky, brightness_of(escaped),
                   guide.glossy, with_emitters ? sum_at(slot, sum_of_glow).rgb : vec3(0));
}

Finding finding_of_lane(Finding own, uint lane) {
    Finding found = Finding(subgroupShuffle(own.direction, lane), subgroupShuffle(own.radiance, lane),
                            subgroupShuffle(own.sky, lane), subgroupShuffle(own.escaped, lane), vec3(0), vec3(0));
    if (with_emitters) {
        found.to_emitter = subgroupShuffle(own.to_emitter, lane);
        found.emitted = subgroupShuffle(own.emitted, lane);
    }
    return found;
}

void add_finding(inout TexelSums sums, vec3 normal, Finding found) {
    const float cosine = max(dot(normal, found.direction), 0);
    sums.radiance += found.radiance * cosine;
    sums.sky += found.sky * cosine;
    sums.escaped += found.escaped * cosine;
    sums.cosines += cosine;
    if (with_emitters) sums.emitted += found.emitted * max(dot(normal, found.to_emitter), 0);
}

vec4 texel_light(TexelSums sums, uint paths) {
    const float sky_share = sums.escaped / max(brightness_of(sums.sky), 1e-30);
    return vec4((sums.radiance - sums.sky * sky_share) / max(sums.cosines, 1e-6) + sums.emitted / (pi * paths),
                sky_share);
}

void main() {
    const uint slot = probe_in_wave(p.wave, subgroup_index());
    if (slot == no_probe) return;
    const uint paths = paths_of_each_probe(p.wave);
    const ProbeRecord record = p.records.at[slot];
    const WorldLighting world = lighting_of(p.light, p.views.at[record.view], record.view);

    const uint first_slot = subgroup_index() * paths;
    const vec3 gain = last_bounce_gain(first_slot, paths);

    vec3 normals[texels_per_lane];
    TexelSums sums[texels_per_lane];
    [[unroll]] for (uint turn = 0; turn < texels_per_lane; ++turn) {
        const uint texel = min(turn * lane_count + gl_SubgroupInvocationID, irradiance_texels - 1);
        normals[turn] = texel_direction(texel, irradiance_side);
        sums[turn] = TexelSums(vec3(0), vec3(0), 0, 0, vec3(0));
    }
    for (uint first = 0; first < paths; first += lane_count) {
        const Finding own = finding_of(first_slot + min(first + gl_SubgroupInvocationID, paths - 1), world, gain);
        for (uint lane = 0; lane < min(lane_count, paths); ++lane) {
            const Finding found = finding_of_lane(own, lane);
            [[unroll]] for (uint turn = 0; turn < texels_per_lane; ++turn)
                add_finding(sums[turn], normals[turn], found);
        }
    }

    const bool is_new = record.light_stamp == no_stamp;
    [[unroll]] for (uint turn = 0; turn < texels_per_lane; ++turn) {
        const uint texel = turn * lane_count + gl_SubgroupInvocationID;
        if (texel >= irradiance_texels) continue;
        const vec4 light = texel_light(sums[turn], paths);
        if (is_new) {
            p.probes.at[slot].light[texel] = light;
        } else {
            p.targets.at[slot * irradiance_texels + texel] = light;
        }
    }
    if (subgroupElect()) {
        p.records.at[slot].light_stamp = p.stamp;
        p.records.at[slot].is_thinned = uint(paths < p.wave.paths_per_probe);
        p.records.at[slot].fading_frames = is_new ? 0 : refresh_frames + 1;
    }
}
