#pragma once

#include <unordered_map>

#include "proxy/commands.h"
#include "render/light/environment_sun.h"
#include "render/light/light_data.h"

namespace oriel {

/// `housing` is as in command::SetLight.
PunctualLight make_light_row(const LightData& light, const dmat4& world_from_light, const std::optional<Box>& housing);
/// The sun of an environment that has this intensity and rotation.
PunctualLight make_light_row(const EnvironmentSun& sun, const Environment& environment);

struct HeldLight {
    LightId id{};
    LightData data;
    dvec3 position{0};
    vec3 right{1, 0, 0};         // a unit vector along its X
    std::optional<Box> housing;  // see command::SetLight
    PunctualLight row{};
    uint index = 0;              // in WorldLights::ordered
    std::uint64_t revision = 0;  // changes with all that could change its shadow maps

    /// What is nearer than this to a point or spot light does not block it.
    double shadow_near() const;
};

/// The lights of one world.
struct WorldLights {
    /// Directional lights first, ending with the environment's, and then neighbours together. This is the order of a
    /// sum of floats, so it follows from the lights alone, not from their ids or their history.
    std::vector<const HeldLight*> ordered;
    std::vector<const HeldLight*> casting_suns;
    std::vector<const HeldLight*> casting_lamps;  // point and spot lights
    bool has_traced_lamps = false;                // those, or the lamps of models
    uint ranged_count = 0;                        // of those whose range has a limit
    Box ranged_reach;
    std::uint64_t revision = 0;  // changes with `ordered` and its rows
};

/// The punctual lights of every world, on the CPU.
class LightStore {
public:
    /// Ignores the commands that are not about these, or about what they shine on.
    void apply(const Command& command);

    /// Makes the sun of a world's environment one of its lights, in place of any earlier one.
    void set_environment_sun(WorldId id, const std::optional<EnvironmentSun>& sun, const Environment& environment);

    /// It holds until the next command. Throws if there is no such world.
    const WorldLights& of(WorldId id);

    /// True once any light has had a visibility mask. Until then, no pass looks up the layers of a surface.
    bool has_masks() const { return has_masks_; }
    void note_mask(const PunctualLight& light) { has_masks_ |= has_mask(light.flags); }

private:
    struct World {
        std::unordered_map<LightId, HeldLight> held;
        std::optional<WorldLights> arranged;  // nothing once the lights have changed
    };

    World& world(WorldId id);
    void set(const command::SetLight& command);

    std::unordered_map<WorldId, World> worlds_;
    std::uint64_t revisions_ = 0;
    bool has_masks_ = false;
};

}  // namespace oriel
