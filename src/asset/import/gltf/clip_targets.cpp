#include "asset/import/gltf/clip_targets.h"

#include <charconv>
#include <map>

namespace oriel::gltf {
namespace {

std::optional<NodeProperty> property_named(std::string_view name, bool of_light) {
    static const std::map<std::string_view, NodeProperty> properties = {
        {"translation", NodeProperty::translation},
        {"rotation", NodeProperty::rotation},
        {"scale", NodeProperty::scale},
        {"weights", NodeProperty::weights},
        {"color", NodeProperty::light_color},
        {"intensity", NodeProperty::light_intensity},
        {"range", NodeProperty::light_range},
        {"spot/innerConeAngle", NodeProperty::light_inner_cone},
        {"spot/outerConeAngle", NodeProperty::light_outer_cone}};
    const auto found = properties.find(name);
    if (found == properties.end() || is_of_light(found->second) != of_light) return std::nullopt;
    return found->second;
}

struct PointedItem {
    uint index = 0;
    std::string_view property;
};

/// Splits a JSON pointer to a property of an item of the array at `list`.
std::optional<PointedItem> item_under(std::string_view pointer, std::string_view list) {
    if (!pointer.starts_with(list)) return std::nullopt;
    uint index = 0;
    const char* end = pointer.data() + pointer.size();
    const auto [rest, error] = std::from_chars(pointer.data() + list.size(), end, index);
    if (error != std::errc() || rest == end || *rest != '/') return std::nullopt;
    return PointedItem{index, {rest + 1, end}};
}

std::vector<uint> nodes_with_light(const JsonCursor& nodes, uint light) {
    std::vector<uint> found;
    for (uint node = 0; node < nodes.size(); ++node) {
        const JsonCursor index = nodes.at(node)["extensions"]["KHR_lights_punctual"]["light"];
        if (index && index.integer(~0u) == light) found.push_back(node);
    }
    return found;
}

}  // namespace

std::optional<ClipTarget> read_clip_target(const JsonCursor& root, const JsonCursor& target) {
    const JsonCursor nodes = root["nodes"];
    if (target["path"].text() != "pointer") {
        const std::optional<NodeProperty> property = property_named(target["path"].text(), false);
        if (!property || !target["node"]) return std::nullopt;
        return ClipTarget{*property, {target["node"].index_into(nodes)}};
    }
    const JsonCursor pointer = target["extensions"]["KHR_animation_pointer"]["pointer"];
    const std::optional<PointedItem> light = item_under(pointer.text(), "/extensions/KHR_lights_punctual/lights/");
    const std::optional<PointedItem> item = light ? light : item_under(pointer.text(), "/nodes/");
    const std::optional<NodeProperty> property =
        item ? property_named(item->property, light.has_value()) : std::nullopt;
    if (!item || !property) return std::nullopt;
    if (light) return ClipTarget{*property, nodes_with_light(nodes.lenient(), item->index)};
    if (item->index >= nodes.size()) pointer.fail("names node {}, but there are only {}", item->index, nodes.size());
    return ClipTarget{*property, {item->index}};
}

}  // namespace oriel::gltf
