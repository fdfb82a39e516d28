#include "asset/material_graph/nodes.h"

namespace oriel::graph {

std::span<const NodeType> node_types() {
    static const std::vector<Socket> one{{"value"}};
    static const std::vector<Socket> two{{"a"}, {"b"}};
    static const std::vector<NodeType> types{
        {"add", two, any_size, "{a} + {b}", "{da} + {db}"},
        {"subtract", two, any_size, "{a} - {b}", "{da} - {db}"},
        {"multiply", two, any_size, "{a} * {b}", "{da} * {b} + {a} * {db}"},
        {"divide", two, any_size, "{a} / {b}", "({da} - {v} * {db}) / {b}"},
        {"modulo", two, any_size, "mod({a}, {b})", "{da} - {db} * floor({a} / {b})"},
        {"power", two, any_size, "pow(max({a}, 1e-30), {b})",
         "{v} * ({db} * log(max({a}, 1e-30)) + {b} * {da} * step(1e-30, {a}) / max({a}, 1e-30))"},
        {"minimum", two, any_size, "min({a}, {b})", "mix({db}, {da}, step({a}, {b}))"},
        {"maximum", two, any_size, "max({a}, {b})", "mix({da}, {db}, step({a}, {b}))"},
        {"absolute", one, any_size, "abs({a})", "{da} * sign({a})"},
        {"floor", one, any_size, "floor({a})"},
        {"fraction", one, any_size, "fract({a})", "{da}"},
        {"square_root", one, any_size, "sqrt(max({a}, 0))", "{da} * sign({v}) / max(2 * {v}, 1e-15)"},
        {"exponential", one, any_size, "exp({a})", "{da} * {v}"},
        {"sine", one, any_size, "sin({a})", "{da} * cos({a})"},
        {"cosine", one, any_size, "cos({a})", "-{da} * sin({a})"},
        {"clamp",
         {{"value"}, {"low", any_size, "0"}, {"high", any_size, "1"}},
         any_size,
         "min(max({a}, {b}), {c})",
         "mix({dc}, mix({db}, {da}, step({b}, {a})), step(max({a}, {b}), {c}))"},
        {"mix", {{"a"}, {"b"}, {"share"}}, any_size, "mix({a}, {b}, {c})", "mix({da}, {db}, {c}) + ({b} - {a}) * {dc}"},
        {"step", {{"value"}, {"edge"}}, any_size, "step({b}, {a})"},
        {"smoothstep",
         {{"value"}, {"low", any_size, "0"}, {"high", any_size, "1"}},
         any_size,
         "graph_ease(({a} - {b}) / ({c} - {b}))",
         "graph_ease_slope(({a} - {b}) / ({c} - {b})) * ({da} - mix({db}, {dc}, ({a} - {b}) / ({c} - {b}))) / "
         "({c} - {b})"},
        {"dot", two, 1, "dot({a}, {b})", "dot({da}, {b}) + dot({a}, {db})"},
        {"cross", {{"a", 3}, {"b", 3}}, 3, "cross({a}, {b})", "cross({da}, {b}) + cross({a}, {db})"},
        {"length", one, 1, "length({a})", "dot({a}, {da}) / max({v}, 1e-30)"},
        {"normalize", one, any_size, "{a} / max(length({a}), 1e-30)",
         "({da} - {v} * dot({v}, {da})) / max(length({a}), 1e-30)"},
        {"combine",
         {{"x", 1}, {"y", 1}, {"z", 1, "0"}, {"w", 1, "0"}},
         4,
         "{T}(vec4({a}, {b}, {c}, {d}))",
         "{T}(vec4({da}, {db}, {dc}, {dd}))"},
        {"noise",
         {{"position", 3, "\"position\""}},
         1,
         "{w}.w * 0.5 + 0.5",
         "dot({w}.xyz, {da}) * 0.5",
         "fractal_noise({a}, {n}, max(length({a_right}), length({a_down})))"},
        {"texture",
         {{"uv", 2, "\"uv\""}},
         4,
         "graph_texture(point, {n}, {a}, {w}.xy, {w}.zw)",
         "graph_texture(point, {n}, {a} + {da}, {w}.xy, {w}.zw) - {v}",
         "graph_footprint({a_right}, {a_down}, is_mask)"},
        {"normal_map", {{"color", 3}, {"scale", 1, "1"}}, 3, "graph_normal_map(point, {a}, {b})", "", "", true},
        {"bump",
         {{"height", 1}, {"normal", 3, "\"normal\""}},
         3,
         "graph_bump(point, {b}, {a_right}, {a_down})",
         "",
         "",
         true},
    };
    return types;
}

std::span<const NodeType> built_in_values() {
    static const std::vector<NodeType> values{
        {"time", {}, 1, "point.time"},
        {"position", {}, 3, "point.position", "point.position_{axis}"},
        {"object_position", {}, 3, "point.object_position", "point.object_position_{axis}"},
        {"normal", {}, 3, "point.normal", "point.normal_{axis}"},
        {"uv", {}, 2, "point.uv0", "point.uv0_{axis}"},
        {"uv1", {}, 2, "point.uv1", "point.uv1_{axis}"},
        {"vertex_color", {}, 4, "point.color", "point.color_{axis}"},
        {"to_camera", {}, 3, "point.to_eye", "", "", true},
        {"front_face", {}, 1, "max(point.side, 0)", "", "", true},
        {"instance_data", {}, 4, "point.instance.data"},
        {"instance_origin", {}, 3, "point.instance.origin"},
        {"instance_scale", {}, 1, "point.instance.scale"},
        {"instance_random", {}, 1, "point.instance.random"},
    };
    return values;
}

std::span<const OutputType> output_types() {
    static constexpr OutputType types[] = {
        {"base_color", 3, "evaluated.surface.base_color = graph_bounded({}, 0, 1)"},
        {"alpha", 1, "evaluated.alpha = graph_bounded({}, 0, 1)"},
        {"metallic", 1, "evaluated.surface.metallic = graph_bounded({}, 0, 1)"},
        {"roughness", 1, "evaluated.surface.roughness = graph_bounded({}, 0, 1)"},
        {"emissive", 3, "evaluated.surface.emission = graph_bounded({}, 0, 1e9)"},
        {"normal", 3, "evaluated.surface.normal = graph_direction({}, point.normal)"},
        {"occlusion", 1, "evaluated.surface.occlusion = graph_bounded({}, 0, 1)"},
        {"offset", 3},
        {"ior", 1, "evaluated.lobes.ior = graph_bounded({}, 1, 1e4)", true},
        {"specular", 1, "evaluated.lobes.specular = graph_bounded({}, 0, 1)", true},
        {"specular_color", 3, "evaluated.lobes.specular_color = graph_bounded({}, 0, 1e4)", true},
        {"clearcoat", 1, "evaluated.lobes.clearcoat = graph_bounded({}, 0, 1)", true},
        {"clearcoat_roughness", 1, "evaluated.lobes.clearcoat_roughness = graph_bounded({}, 0, 1)", true},
        {"clearcoat_normal", 3, "evaluated.lobes.clearcoat_normal = graph_direction({}, point.normal)", true},
        {"sheen_color", 3, "evaluated.lobes.sheen_color = graph_bounded({}, 0, 1)", true},
        {"sheen_roughness", 1, "evaluated.lobes.sheen_roughness = graph_bounded({}, 0, 1)", true},
        {"anisotropy", 1, "evaluated.lobes.anisotropy = graph_bounded({}, 0, 1)", true},
        {"anisotropy_direction", 2,
         "evaluated.lobes.tangent = graph_direction(point.frame * {}, evaluated.lobes.tangent)", true},
        {"iridescence", 1, "evaluated.lobes.iridescence = graph_bounded({}, 0, 1)", true},
        {"iridescence_ior", 1, "evaluated.lobes.iridescence_ior = graph_bounded({}, 1, 1e4)", true},
        {"iridescence_thickness", 1, "evaluated.lobes.iridescence_thickness = graph_bounded({}, 0, 6e4)", true},
        {"diffuse_transmission", 1, "evaluated.lobes.diffuse_transmission = graph_bounded({}, 0, 1)", true},
        {"diffuse_transmission_color", 3, "evaluated.lobes.diffuse_transmission_color = graph_bounded({}, 0, 1)", true},
        {"transmission", 1, "evaluated.lobes.transmission = graph_bounded({}, 0, 1)", true},
        {"thickness", 1, "evaluated.lobes.thickness = graph_bounded({}, 0, 1e9) * point.instance.scale", true},
        {"attenuation", 3, "evaluated.lobes.attenuation = graph_bounded({}, 0, 1e9)", true},
        {"dispersion", 1, "evaluated.lobes.dispersion = graph_bounded({}, 0, 100)", true},
    };
    return types;
}

}  // namespace oriel::graph
