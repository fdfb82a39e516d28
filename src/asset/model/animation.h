// Skins and clips, as a model holds them.
#pragma once

#include <string>
#include <vector>

#include "base/math.h"

namespace oriel {

/// A node's transform as translation, rotation and scale, the three properties that clips animate.
struct NodeTrs {
    dvec3 translation{0};
    dvec4 rotation{0, 0, 0, 1};  // a quaternion, with w last
    dvec3 scale{1};

    /// Returns the transform as a matrix. The quaternion need not be normalized; a zero one means no rotation.
    dmat4 matrix() const {
        const dvec4& q = rotation;
        const double squared_length = glm::dot(q, q);
        const dvec4 t = q * (squared_length > 1e-200 ? 2 / squared_length : 0);
        return {dvec4(dvec3(1 - t.y * q.y - t.z * q.z, t.x * q.y + t.w * q.z, t.x * q.z - t.w * q.y) * scale.x, 0),
                dvec4(dvec3(t.x * q.y - t.w * q.z, 1 - t.x * q.x - t.z * q.z, t.y * q.z + t.w * q.x) * scale.y, 0),
                dvec4(dvec3(t.x * q.z + t.w * q.y, t.y * q.z - t.w * q.x, 1 - t.x * q.x - t.y * q.y) * scale.z, 0),
                dvec4(translation, 1)};
    }
};

struct SkinData {
    std::vector<uint> joints;            // indices of nodes
    std::vector<dmat4> joint_from_mesh;  // the inverse bind matrix of each joint
};

enum class NodeProperty : std::uint8_t {
    translation,
    rotation,
    scale,
    weights,
    light_color,
    light_intensity,
    light_range,
    light_inner_cone,
    light_outer_cone
};

constexpr bool is_of_light(NodeProperty property) {
    return property >= NodeProperty::light_color;
}
enum class Interpolation : std::uint8_t { step, linear, cubic };

/// The keyframes of one property of one node. `times` and `values` are indices into ModelData::tracks.
struct ChannelData {
    uint node = 0;
    NodeProperty property = NodeProperty::translation;
    Interpolation interpolation = Interpolation::linear;
    uint times = 0;   // the track of times, in seconds; it has at least one, and they never decrease
    uint values = 0;  // the track of values, one for each time; a cubic key is in-tangent, value, out-tangent
};

/// Returns the number of floats in one value of a property, on a node that has `morph_count` morph targets.
constexpr std::size_t property_width(NodeProperty property, std::size_t morph_count) {
    if (property > NodeProperty::light_color) return 1;
    return property == NodeProperty::weights ? morph_count : property == NodeProperty::rotation ? 4 : 3;
}

constexpr std::size_t values_per_key(Interpolation interpolation) {
    return interpolation == Interpolation::cubic ? 3 : 1;
}

struct ClipData {
    std::string name;
    std::vector<ChannelData> channels;
};

}  // namespace oriel
