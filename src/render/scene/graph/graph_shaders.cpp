#include "render/scene/graph/graph_shaders.h"

#include <fmt/format.h>

#include <algorithm>

#include "gpu/compiler.h"
#include "gpu/pipelines.h"
#include "shaders/sources.h"

namespace oriel {
namespace {

using Masters = std::vector<const MasterInUse*>;

bool has_code(const MasterInUse& use, GraphCode code) {
    if (!use.graph) return false;
    if (code == GraphCode::surface || code == GraphCode::all) return true;
    if (code == GraphCode::layers) return (use.flags & instance_translucent) != 0;
    return !use.graph->offset_code.empty() || (code == GraphCode::masks && !use.graph->alpha_code.empty());
}

/// The cases of a switch over the masters. Each body returns.
std::string choose(const Masters& masters, GraphCode code, std::string MaterialGraphData::* body) {
    std::string text;
    for (const MasterInUse* use : masters) {
        const std::string& statements = *use->graph.*body;
        if (statements.empty()) continue;
        const std::string test = code == GraphCode::surface ? "true" : fmt::format("master == {}", use->master);
        text += fmt::format("if ({}) {{\n{}}}\n", test, statements);
    }
    return text;
}

/// What stands in for generated.glsl.
std::string generate(const Masters& masters, GraphCode code) {
    const std::string offsets = choose(masters, code, &MaterialGraphData::offset_code);
    const bool shades = code != GraphCode::offsets && code != GraphCode::masks;
    const bool masks = code == GraphCode::masks || code == GraphCode::all;
    return fmt::format(
        "const bool any_graph = true;\n"
        "const bool any_graph_offset = {};\n"
        "vec3 graph_offset(uint master, GraphPoint point) {{\n{}return vec3(0);\n}}\n"
        "float graph_alpha(uint master, GraphPoint point) {{\n{}return 1;\n}}\n"
        "void graph_surface(uint master, GraphPoint point, inout MaterialSample evaluated) {{\n{}}}\n",
        !offsets.empty(), offsets, masks ? choose(masters, code, &MaterialGraphData::alpha_code) : "",
        shades ? choose(masters, code, &MaterialGraphData::surface_code) : "");
}

}  // namespace

const gpu::Shader& GraphShaders::get(const gpu::Shader& shader, GraphCode code, std::span<const MasterInUse> masters) {
    Masters chosen;
    decltype(known_)::Graphs graphs;
    Variant variant{&shader, code};
    for (const MasterInUse& use : masters) {
        if (!has_code(use, code)) continue;
        chosen.push_back(&use);
        graphs.emplace_back(use.graph);
        variant.graphs.emplace_back(use.master, use.graph->hash);
    }
    if (chosen.empty()) return shader;  // NOLINT(bugprone-return-const-ref-from-parameter): shaders are static
    return known_.get(variant, std::move(graphs), [&] {
        const std::string text = generate(chosen, code);
        return device_.compiler().compile(shader, shaders::sources, {"render/scene/graph/generated.glsl", text});
    });
}

std::vector<const gpu::Shader*> GraphShaders::stand_ins(const gpu::Shader& shader,
                                                        std::span<const MasterInUse> masters) const {
    Variant wanted{&shader};
    known_.for_each([&](const Variant& variant, const gpu::Shader& known) {
        if (&known == &shader) wanted = variant;
    });
    const auto is_harmless = [&](const std::pair<uint, std::uint64_t>& graph) {
        return std::ranges::binary_search(wanted.graphs, graph) ||
               std::ranges::count(masters, graph.first, &MasterInUse::master) == 0;
    };
    std::vector<const gpu::Shader*> found;
    known_.for_each([&](const Variant& variant, const gpu::Shader& known) {
        // The code of a single surface runs whatever the master is.
        if (variant.original != wanted.original || variant.code == GraphCode::surface) return;
        if (variant.code != wanted.code && !wanted.graphs.empty()) return;
        if (std::ranges::includes(variant.graphs, wanted.graphs) && std::ranges::all_of(variant.graphs, is_harmless))
            found.push_back(&known);
    });
    return found;
}

void GraphShaders::sweep() {
    if (!keeps_all && !device_.pipelines().is_compiling()) known_.sweep();
}

}  // namespace oriel
