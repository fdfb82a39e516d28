#pragma once

#include "proxy/settings/screen_space_settings.h"
#include "render/core/accumulation.h"
#include "render/gbuffer/shade.h"
#include "render/screen_space/screen_data.h"

namespace oriel {

/// The depths and normals of some views, as the screen-space effects read them.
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

/// `surface` needs its geometric normals if the result is read.
ScreenInputs prepare_screen_inputs(gpu::Graph& graph, const ViewSet& views, const Visibility& visible,
                                   const GBuffer& surface);

/// True if a view is large enough to be traced at half resolution. Views that are drawn together agree on that.
inline bool is_large_picture(uvec2 size) {
    return size.x * size.y >= 1280 * 720;
}

/// The pixels from which rays are traced through the picture; see search.glsl.
struct TracedPixels {
    TracedPixels(const ViewSet& views, SearchResolution resolution, const Accumulation& accumulation);

    /// For a shader that finds its pixel with `interleaved_traced_pixel`.
    gpu::Groups interleaved() const;

    uint shift;
    gpu::Threads threads;
};

}  // namespace oriel
