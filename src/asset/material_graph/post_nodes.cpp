#include <algorithm>

#include "asset/material_graph/nodes.h"

namespace oriel::graph {

std::span<const NodeType> post_node_types() {
    static const std::vector<NodeType> types = [] {
        const std::vector<Socket> place{{"uv", 2, "\"uv\""}, {"offset", 2, "0"}};
        std::vector<NodeType> all{{"scene_color", place, 4, "post_color(post, {a}, {b})"},
                                  {"scene_depth", place, 1, "post_depth(post, post_pixel(post, {a}, {b}))"},
                                  {"scene_normal", place, 3, "post_normal(post, post_pixel(post, {a}, {b}))"}};
        // Those that need a pixel need its triangle.
        std::ranges::copy_if(node_types(), std::back_inserter(all),
                             [](const NodeType& type) { return !type.needs_pixel; });
        return all;
    }();
    return types;
}

std::span<const NodeType> post_built_in_values() {
    static const std::vector<NodeType> values{
        {"time", {}, 1, "point.time"},
        {"uv", {}, 2, "point.uv0", "point.uv0_{axis}"},
        {"pixel", {}, 2, "vec2(post.pixel) + 0.5"},
        {"view_size", {}, 2, "vec2(post.view.size)"},
        {"color", {}, 4, "color"},
        {"depth", {}, 1, "post_depth(post, post.pixel)"},
        {"normal", {}, 3, "post_normal(post, post.pixel)"},
        {"position", {}, 3, "post_position(post)"},
        {"to_camera", {}, 3, "-ray_direction(post.view, post.pixel)"},
        {"exposure", {}, 1, "post.exposure"},
    };
    return values;
}

std::span<const OutputType> post_output_types() {
    static constexpr OutputType types[] = {{"color", 3, "color.rgb = {}"}, {"alpha", 1, "color.a = {}"}};
    return types;
}

}  // namespace oriel::graph
