#pragma once

#include "render/decal/decals.h"
#include "render/gbuffer/gbuffer_data.h"

namespace oriel {

/// Images of the atlas's size; shaders read them through gbuffer.glsl.
struct GBuffer {
    gpu::Image color;
    gpu::Image shape;
    gpu::Image emission;
    gpu::Buffer geometric_normals;  // by pixel_index; see geometric_normal.glsl. Only if asked for
    gpu::Buffer visibility_layers;  // a word for each pixel, likewise
    gpu::Buffer lobes;              // PackedLobes, likewise, of the pixels that have some. Only if a material does

    GBufferImages sample(gpu::Pass& pass) const {
        return {pass.sample(color), pass.sample(shape), pass.sample(emission)};
    }
};

/// Sorts the pixels by master material and runs each master over its own.
GBuffer shade_materials(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, const Visibility& visible,
                        const DBuffer& decals, bool with_geometric_normals, bool with_visibility_layers = false);

}  // namespace oriel
