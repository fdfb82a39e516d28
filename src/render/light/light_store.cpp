#include "render/light/light_store.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <glm/packing.hpp>

#include "base/error.h"
#include "render/core/views.h"

namespace oriel {

namespace {

constexpr LightId environment_sun_id{~0u};

uvec3 pack_extent(const vec3& first, const vec3& second) {
    return {glm::packHalf2x16(vec2(first)), glm::packHalf2x16({first.z, second.x}),
            glm::packHalf2x16({second.y, second.z})};
}

}  // namespace

PunctualLight make_light_row(const EnvironmentSun& sun, const Environment& environment) {
    const vec3 intensity = sun.illuminance * environment.intensity;
    const vec3 turned = glm::angleAxis(environment.rotation_radians, vec3(0, 1, 0)) * sun.direction;
    return {.backward = from_panorama_axes(environment.is_z_up, turned),
            .cone_offset = 1,
            .intensity = intensity,
            .flags = light_directional | light_of_environment | (intensity != vec3(0) ? light_casts : 0),
            .radius = sun.diameter_radians / 2};
}

PunctualLight make_light_row(const LightData& light, const dmat4& world_from_light, const std::optional<Box>& housing) {
    const SplitPosition position{dvec3(world_from_light[3])};
    const dvec3 backward(world_from_light[2]);
    PunctualLight row{.position_high = position.high,
                      .inverse_range = light.range > 0 ? 1 / light.range : 0,
                      .position_low = position.low,
                      .cone_scale = 0,
                      .backward = glm::length(backward) > 0 ? glm::normalize(backward) : dvec3(0, 0, 1),
                      .cone_offset = 1,
                      .intensity = light.color * light.intensity,
                      .flags = light.type == LightType::directional ? light_directional : 0};
    row.flags |= flags_of_mask(light.visibility_mask);
    if (light.casts_shadows && row.intensity != vec3(0)) row.flags |= light_casts;
    row.radius = light.type == LightType::directional ? light.angle_radians / 2 : light.radius;
    if (housing) {
        constexpr double rounding = 1.002;  // of halves
        row.flags |= light_of_model;
        if (!housing->empty()) row.extent = pack_extent(housing->min * rounding, housing->max * rounding);
    }
    if (light.type == LightType::spot) {
        const float outer = std::cos(light.outer_cone_radians);
        row.cone_scale = 1 / std::max(std::cos(light.inner_cone_radians) - outer, 1e-6f);
        row.cone_offset = -outer * row.cone_scale;
    }
    if (light.type == LightType::rectangle) {
        row.flags |= light_rectangle;
        row.cone_offset = light.size.x * light.size.y / std::numbers::pi_v<float>;
        const vec3 right = world_from_light[0];
        row.extent = pack_extent(right * (light.size.x / 2), glm::cross(row.backward, right) * (light.size.y / 2));
        row.radius = glm::length(light.size) / 2;
    }
    return row;
}

namespace {

/// All of a light that its shadow maps depend on.
auto shape_of(const HeldLight& light) {
    const bool is_spot = light.data.type == LightType::spot;
    return std::tuple(light.data.type, light.position, light.data.range, light.shadow_near(),
                      is_spot ? vec4(light.row.backward, light.data.outer_cone_radians) : vec4(0));
}

/// Interleaves ten bits of each coordinate, which run from 0 to 1.
uint morton_code(const dvec3& place) {
    uvec3 bits(glm::clamp(place, 0.0, 1.0) * 1023.0);
    bits = (bits | bits << 16u) & 0x030000ffu;
    bits = (bits | bits << 8u) & 0x0300f00fu;
    bits = (bits | bits << 4u) & 0x030c30c3u;
    bits = (bits | bits << 2u) & 0x09249249u;
    return bits.x | bits.y << 1 | bits.z << 2;
}

WorldLights arrange(std::unordered_map<LightId, HeldLight>& held) {
    WorldLights lights;
    const auto is_sun = [](const HeldLight& light) { return light.data.type == LightType::directional; };
    const auto is_ranged = [&](const HeldLight& light) { return !is_sun(light) && light.data.range > 0; };
    for (const auto& [id, light] : held) {
        if (!is_ranged(light)) continue;
        ++lights.ranged_count;
        lights.ranged_reach.add({light.position - double(light.data.range), light.position + double(light.data.range)});
    }

    const dvec3 size = lights.ranged_reach.max - lights.ranged_reach.min;
    const double longest = std::max({size.x, size.y, size.z, 1e-30});
    std::vector<std::pair<uint, HeldLight*>> order;
    order.reserve(held.size());
    for (auto& [id, light] : held) {
        const uint code = is_ranged(light) ? 3 + morton_code((light.position - lights.ranged_reach.min) / longest) : 2;
        order.emplace_back(is_sun(light) ? uint(id == environment_sun_id) : code, &light);
    }
    const auto bytes_of = [](const HeldLight* light) {
        return std::string_view(reinterpret_cast<const char*>(&light->row), sizeof(light->row));
    };
    std::ranges::sort(order, [&](const auto& a, const auto& b) {
        return a.first != b.first ? a.first < b.first : bytes_of(a.second) < bytes_of(b.second);
    });

    lights.ordered.reserve(order.size());
    for (const auto& [code, light] : order) {
        light->index = uint(lights.ordered.size());
        lights.ordered.push_back(light);
        const uint flags = light->row.flags;
        if (flags & light_casts) (is_sun(*light) ? lights.casting_suns : lights.casting_lamps).push_back(light);
        lights.has_traced_lamps |= !is_sun(*light) && (flags & (light_casts | light_of_model));
    }
    return lights;
}

}  // namespace

// Reversed float depth loses nothing to a close near plane. It only has to follow the scene's scale, of which a light
// without a range tells by how far it gives one lux. It moves in steps, so that a flicker seldom redraws a map.
double HeldLight::shadow_near() const {
    constexpr double share_of_reach = 1e-5;
    constexpr double farthest_metres = 0.01;
    if (data.range > 0) return std::min(data.range * share_of_reach, farthest_metres);
    const int octaves = std::ilogb(std::max(data.intensity, 1e-20f)) / 8 * 4;
    return std::min(std::ldexp(share_of_reach, octaves), farthest_metres);
}

void LightStore::apply(const Command& command) {
    if (const auto* light = std::get_if<command::SetLight>(&command)) {
        set(*light);
        note_mask(world(light->world).held.at(light->id).row);
    } else if (const auto* gone = std::get_if<command::RemoveLight>(&command)) {
        World& lit = world(gone->world);
        if (lit.held.erase(gone->id) == 0) fail("world {} has no light {}", uint(gone->world), uint(gone->id));
        lit.arranged.reset();
    } else if (const auto* disturbed = std::get_if<command::DisturbLights>(&command)) {
        World& lit = world(disturbed->world);
        for (const LightId id : disturbed->ids) {
            if (const auto found = lit.held.find(id); found != lit.held.end()) found->second.revision = ++revisions_;
        }
    } else if (const auto* added = std::get_if<command::SetWorld>(&command)) {
        worlds_.try_emplace(added->world);
    } else if (const auto* removal = std::get_if<command::RemoveWorld>(&command)) {
        worlds_.erase(removal->world);
    }
}

void LightStore::set_environment_sun(WorldId id, const std::optional<EnvironmentSun>& sun,
                                     const Environment& environment) {
    World& lit = world(id);
    if (lit.held.erase(environment_sun_id) > 0) lit.arranged.reset();
    if (!sun || environment.intensity == 0) return;
    lit.held[environment_sun_id] = {.id = environment_sun_id,
                                    .data = {.type = LightType::directional},
                                    .row = make_light_row(*sun, environment),
                                    .revision = ++revisions_};
    lit.arranged.reset();
}

const WorldLights& LightStore::of(WorldId id) {
    World& lit = world(id);
    if (!lit.arranged) {
        lit.arranged = arrange(lit.held);
        lit.arranged->revision = ++revisions_;
    }
    return *lit.arranged;
}

LightStore::World& LightStore::world(WorldId id) {
    const auto found = worlds_.find(id);
    if (found == worlds_.end()) fail("there is no world {}", uint(id));
    return found->second;
}

void LightStore::set(const command::SetLight& command) {
    World& lit = world(command.world);
    HeldLight light{.id = command.id,
                    .data = command.light,
                    .position = command.world_from_light[3],
                    .right = command.world_from_light[0],
                    .housing = command.housing,
                    .row = make_light_row(command.light, command.world_from_light, command.housing)};
    HeldLight& held = lit.held[command.id];
    const bool same_maps = held.revision != 0 && light.data.casts_shadows && shape_of(held) == shape_of(light);
    light.revision = same_maps ? held.revision : ++revisions_;
    held = light;
    lit.arranged.reset();
}

}  // namespace oriel
