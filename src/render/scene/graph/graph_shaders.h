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

    void sweep() { known_.sweep(); }

private:
    gpu::Device& device_;
    CompiledShaders<std::pair<const gpu::Shader*, std::vector<std::uint64_t>>> known_;
};

}  // namespace oriel
