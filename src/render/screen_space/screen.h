#pragma once

#include "proxy/settings/settings.h"
#include "render/core/accumulation.h"
#include "render/gbuffer/shade.h"
#include "render/screen_space/screen_data.h"

namespace oriel {

/// The shape of what some views see, as the effects that work on the picture read it.
struct ScreenInputs {
    gpu::Buffer views;
    gpu::Buffer visibility;
    gpu::Buffer geometric_normals;
    gpu::Buffer bounds;
    gpu::Buffer sparse;
    uvec2 tiles{0};

    ScreenAccess read(gpu::Pass& pass) const {
        return {pass.read(views),  pass.read(visibility), pass.read(geometric_normals),
                pass.read(bounds), pass.read(sparse),     tiles};
    }
};

/// `surface` needs its facets if the result is read.
ScreenInputs prepare_screen_inputs(gpu::Graph& graph, const ViewSet& views, const Visibility& visible,
                                   const GBuffer& surface);

/// Whether it can spare three of four searches. Views that are drawn together agree on that.
inline bool is_large_picture(uvec2 size) {
    return size.x * size.y >= 1280 * 720;
}

/// The pixels that search the picture; see search.glsl.
struct TracedPixels {
    TracedPixels(const ViewSet& views, SearchResolution resolution, const Accumulation& accumulation);

    /// For a shader that finds its traced_pixel with `interleaved_traced_pixel`.
    gpu::Groups interleaved() const;

    uint shift;
    gpu::Threads threads;
};

}  // namespace oriel
