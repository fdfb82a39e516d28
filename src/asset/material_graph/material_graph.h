// Material graphs: from a JSON file of nodes to GLSL. docs/reference/material-graphs.md describes the file.
#pragma once

#include <optional>

#include "asset/model/material.h"

namespace oriel {

constexpr uint material_graph_format = 1;

/// What a graph computes: a surface, or a post-process image before (hdr) or after (ldr) tone mapping.
enum class GraphStage { surface, hdr, ldr };

/// A validated graph, compiled to GLSL. The code holds none of the user's text.
struct MaterialGraphData {
    struct Parameter {
        std::string name;
        uint size = 1;  // 1 to 4 numbers
        vec4 value{0};
    };
    struct Texture {
        std::string name;
        std::string file;  // the path as written, relative to the graph's file; empty gives white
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
    bool emits = false;
    float max_offset = 0;      // metres; 0 if no vertex is moved
    bool shape_moves = false;  // true if the offset or the alpha depends on time, so that its shadow moves

    // Bodies of the functions that render/scene/graph/nodes.glsl describes. The last two may be empty.
    std::string surface_code;
    std::string alpha_code;
    std::string offset_code;
    std::uint64_t hash = 0;  // a hash of the code and max_offset; graphs with equal hashes share a shader
};

/// Parses and compiles a surface graph. Errors begin with `source`, the name of the file, and name the node or the key
/// at fault.
MaterialGraphData parse_material_graph(std::string_view json, std::string_view source);

/// Parses and compiles a post-process graph. Its only code is `surface_code`; see render/post/post_nodes.glsl.
MaterialGraphData parse_post_graph(std::string_view json, std::string_view source);

/// Returns the JSON description of all node types, built-in values and outputs, for MaterialGraph::vocabulary.
std::string material_graph_vocabulary();

/// Returns a material with the graph's default values. Its texture slots have their samplers, but no textures yet.
MaterialData instance_of(const std::shared_ptr<const MaterialGraphData>& graph);

/// Returns the material that replaces a graph with an error: magenta and black checks, unlit and double-sided.
MaterialData error_material();

}  // namespace oriel
