#include "engine/worlds/properties.h"

#include <fmt/ranges.h>

#include <numbers>

#include "base/error.h"
#include "base/fields.h"

namespace oriel::inline v1 {
namespace {

constexpr std::array<std::string_view, 22> property_names = {
    "pose",     "rotation",    "direction",        "scale",           "visible",  "tint",
    "emission", "data",        "base_color",       "roughness",       "metallic", "texture",
    "mesh",     "light_color", "light_intensity",  "light_range",     "joints",   "intrinsics",
    "choice",   "intensity",   "rotation_radians", "rotation_degrees"};
static_assert(property_names.size() == std::size_t(WorldProperty::rotation_degrees) + 1);

using PropertyRules = std::map<WorldProperty, PropertyRule>;

constexpr auto any_number = float(max_field_magnitude);

PropertyRule real_rule(std::size_t offset, std::vector<ArrayShape> shapes, vec2 range, float factor = 1) {
    const auto channels = uint(shapes.front().empty() ? 1 : shapes.front().front());
    return {{.kind = write_numbers,
             .first_word = uint(offset / sizeof(uint)),
             .channels = channels,
             .range = range,
             .factor = factor},
            std::move(shapes)};
}

/// The range of a choice is left to its selection.
PropertyRule whole_rule(std::size_t offset, uint kind) {
    return {{.kind = kind, .first_word = uint(offset / sizeof(uint))}, {ArrayShape{}}, PropertyRule::Numbers::whole};
}

/// Returns some rules together with those that place a node or a camera.
PropertyRules with_pose_rules(PropertyRules rules) {
    constexpr float last_row_tolerance = 1e-3f;
    rules[WorldProperty::pose] = {{.kind = write_position, .range = {0, last_row_tolerance}}, {{3}, {7}, {4, 4}}};
    rules[WorldProperty::rotation] = {{.kind = write_rotation_xyzw}, {{4}, {3, 3}}};
    rules[WorldProperty::direction] = {{.kind = write_direction_y_up}, {{3}}};
    return rules;
}

PropertyRules node_rules() {
    const ArrayShape one;
    return {{WorldProperty::scale, real_rule(offsetof(NodeState, scale), {{3}, one}, {1, 0})},
            {WorldProperty::visible, whole_rule(offsetof(NodeState, visible), write_flag)},
            {WorldProperty::tint, real_rule(offsetof(NodeState, tint), {{3}, {4}}, {0, 1})},
            {WorldProperty::emission, real_rule(offsetof(NodeState, emission), {{3}}, {0, 1e9})},
            {WorldProperty::data, real_rule(offsetof(NodeState, data), {{4}}, {-any_number, any_number})},
            {WorldProperty::base_color, real_rule(offsetof(NodeState, base_color), {{3}}, {0, 1})},
            {WorldProperty::roughness, real_rule(offsetof(NodeState, roughness), {one}, {0, 1})},
            {WorldProperty::metallic, real_rule(offsetof(NodeState, metallic), {one}, {0, 1})},
            {WorldProperty::texture, whole_rule(offsetof(NodeState, texture_choice), write_choice)},
            {WorldProperty::mesh, whole_rule(offsetof(NodeState, shape_choice), write_choice)},
            {WorldProperty::light_color, real_rule(offsetof(NodeState, light_color), {{3}}, {0, 1})},
            {WorldProperty::light_intensity, real_rule(offsetof(NodeState, light_intensity), {one}, {0, 1e12})},
            {WorldProperty::light_range, real_rule(offsetof(NodeState, light_range), {one}, {0, 1e9})},
            // The length of its value is left to its selection.
            {WorldProperty::joints, {{.kind = write_joints, .range = {-1e9, 1e9}}}}};
}

PropertyRules camera_rules() {
    const StateWrite intrinsics{.kind = write_intrinsics,
                                .first_word = offsetof(CameraState, focal_lengths) / sizeof(uint),
                                .range = {1e-3, 1e9}};
    return {{WorldProperty::intrinsics, {intrinsics, {{3, 3}}}}};
}

PropertyRules environment_rules() {
    const ArrayShape one;
    const auto rotation = [&](float factor) {
        return real_rule(offsetof(EnvironmentState, rotation_radians), {one}, {-any_number, any_number}, factor);
    };
    return {{WorldProperty::choice, whole_rule(offsetof(EnvironmentState, choice), write_choice)},
            {WorldProperty::intensity, real_rule(offsetof(EnvironmentState, intensity), {one}, {0, any_number})},
            {WorldProperty::rotation_radians, rotation(1)},
            {WorldProperty::rotation_degrees, rotation(std::numbers::pi_v<float> / 180)}};
}

}  // namespace

std::string_view name_of(WorldProperty property) {
    return property_names.at(std::size_t(property));
}

std::string shape_text(std::span<const std::int64_t> shape) {
    return fmt::format("({}{})", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
}

const PropertyRule& rule_of(WorldProperty property, StateTable table) {
    static const std::array rules = {with_pose_rules(node_rules()), with_pose_rules(camera_rules()),
                                     environment_rules()};
    constexpr std::array owners = {"entities", "cameras", "the environment"};
    const auto found = rules[uint(table)].find(property);
    if (found == rules[uint(table)].end()) fail("{} is not a property of {}", name_of(property), owners[uint(table)]);
    return found->second;
}

StateWrite write_of(const PropertyRule& rule, const ArrayShape& value_shape, const WorldUpdate& update,
                    StateTable table) {
    StateWrite write = rule.write;
    if (write.kind == write_numbers && !value_shape.empty()) write.channels = uint(value_shape.front());
    const bool is_matrix = value_shape.size() == 2;
    const bool is_wxyz = update.quaternions == QuaternionOrder::wxyz;
    if (write.kind == write_rotation_xyzw) {
        write.kind = is_matrix ? write_rotation_matrix : is_wxyz ? write_rotation_wxyz : write_rotation_xyzw;
    } else if (write.kind == write_position && value_shape != rule.shapes.front()) {
        write.kind = is_matrix ? write_matrix : is_wxyz ? write_wxyz : write_xyzw;
    } else {
        return write;
    }
    write.is_opencv = table == StateTable::cameras && update.convention == Convention::opencv;
    return write;
}

}  // namespace oriel::inline v1
