// A decal, as the renderer gets it.
#pragma once

#include "proxy/ids.h"

namespace oriel {

/// Unique within a world.
enum class DecalId : uint {};

/// A box around the origin that projects a material down its -Z axis. Seen from +Z, the texture is upright.
struct DecalData {
    vec3 size{1};  // metres, before the transform's scale
    MaterialId material{};
    int order = 0;      // a decal of higher order lies on top
    uint rank = 0;      // among equal orders, the higher rank lies on top; it follows from the scene alone
    vec3 opacities{1};  // multiply the material's alpha for the colour, the normal and the roughness
    // The angles between +Z and a surface's normal at which the decal starts to fade, and at which it is gone.
    vec2 fade_radians{1.05f, 1.40f};

    bool operator==(const DecalData&) const = default;
};

namespace command {

/// Creates or changes a decal.
struct SetDecal {
    WorldId world{};
    DecalId id{};
    DecalData decal;
    dmat4 world_from_decal{1};
};

struct RemoveDecal {
    WorldId world{};
    DecalId id{};
};

}  // namespace command
}  // namespace oriel
