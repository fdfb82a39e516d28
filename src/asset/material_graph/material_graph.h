// Material graphs: from a JSON file of nodes to GLSL. docs/reference/material-graphs.md describes the file.
#pragma once

#include <optional>

#include "asset/model/material.h"

namespace oriel {

constexpr uint material_graph_format = 1;

/// What a graph makes: a surface, or a new picture before or after the tone curve.
enum class GraphStage { surface, hdr, ldr };

/// A checked graph. Its code holds none of the user's text.
struct MaterialGraphData {
    struct Parameter {
        std::string name;
        uint size = 1;  // 1 to 4 numbers
        vec4 value{0};
    };
    struct Texture {
        std::string name;
        std::string file;  // as written, relative to the graph's; empty is white
        bool srgb = true;
        Sampler sampler;
    };

    std::vector<Parameter> parameters;
    std::vector<Texture> textures;

    GraphStage stage = GraphStage::surface;
    Blending blending = Blending::opaque;
    std::optional<float> alpha_cutoff;
    bool double_sided = false;
    bool unlit = false;
    bool has_lobes = false;
    bool transmits = false;
    float max_offset = 0;      // metres; 0 if no vertex is moved
    bool shape_moves = false;  // its offset or its alpha depends on the time, and so its shadow does

    // Bodies of the functions that render/scene/graph/nodes.glsl describes. The last two may be empty.
    std::string surface_code;
    std::string alpha_code;
    std::string offset_code;
    std::uint64_t hash = 0;  // of the code and max_offset: graphs that share it are one master material
};

/// Errors begin with `source`, the name of the file, and name the node or the key at fault.
MaterialGraphData parse_material_graph(std::string_view json, std::string_view source);

/// The same for a post-process graph, whose only code is `surface_code`: see render/post/post_nodes.glsl.
MaterialGraphData parse_post_graph(std::string_view json, std::string_view source);

/// As MaterialGraph::vocabulary gives it.
std::string material_graph_vocabulary();

/// A material with the graph's own values. Its texture slots have their samplers, but no textures yet.
MaterialData instance_of(const std::shared_ptr<const MaterialGraphData>& graph);

/// What stands in for a graph that has an error: magenta and black checks, unlit, from both sides.
MaterialData error_material();

}  // namespace oriel
