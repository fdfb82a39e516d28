#pragma once

#include "render/material/shade.h"

namespace oriel {

/// The lasting lights and environments of every world.
class Lighting {
public:
    explicit Lighting(gpu::Device&) {}

    /// Ignores the commands that are not about light.
    void apply(const Command&) {}
};

/// An HDR image of the atlas's size: premultiplied radiance times each view's exposure.
gpu::Image light_surfaces(gpu::Graph& graph, Lighting& lighting, const ViewSet& views, const Visibility& visible,
                          const GBuffer& surface, const RenderSettings& settings);

}  // namespace oriel
