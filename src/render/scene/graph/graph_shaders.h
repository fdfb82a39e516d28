#pragma once

#include <span>

#include "gpu/device.h"
#include "render/scene/graph/compiled_shaders.h"
#include "render/scene/scene_data.h"

namespace oriel {

/// A master material that some instance has.
struct MasterInUse {
    uint master = 0;
    uint flags = 0;  // those that materials give, of all its instances together
    bool any_opaque = false;
    std::shared_ptr<const MaterialGraphData> graph;  // null for a built-in one

    bool has_lobes() const { return graph ? graph->has_lobes : master == lobed_master; }
};

/// Which code of the graphs a shader runs.
enum class GraphCode {
    offsets,
    masks,    // and offsets
    layers,   // the surfaces and offsets of translucent ones
    surface,  // and the offset, of one graph, whatever its master's number
    all,      // the surfaces, masks and offsets of every graph
};

/// The built-in shaders, compiled again with the code of material graphs in them.
class GraphShaders {
public:
    explicit GraphShaders(gpu::Device& device) : device_(device) {}

    /// `shader` itself, if none of the masters has such code.
    const gpu::Shader& get(const gpu::Shader& shader, GraphCode code, std::span<const MasterInUse> masters);

    /// The shaders that it holds which can take the place of one that `get` has returned for these masters. They have
    /// the same code, and also that of graphs that are no longer in use.
    std::vector<const gpu::Shader*> stand_ins(const gpu::Shader& shader, std::span<const MasterInUse> masters) const;

    /// Drops stale shaders, unless pipelines are being compiled, for which they may have to stand in.
    void sweep();
    bool keeps_all = false;  // while this is set, it drops none either

private:
    struct Variant {
        const gpu::Shader* original = nullptr;
        GraphCode code{};
        std::vector<std::pair<uint, std::uint64_t>> graphs;  // each master with the hash of its graph, in order

        auto operator<=>(const Variant&) const = default;
    };

    gpu::Device& device_;
    CompiledShaders<Variant> known_;
};

}  // namespace oriel
