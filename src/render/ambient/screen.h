#pragma once

#include "render/ambient/screen_data.h"
#include "render/material/shade.h"

namespace oriel {

/// The shape of what some views see, as the effects that work on the picture read it.
struct Screen {
    gpu::Buffer views;
    gpu::Buffer visibility;
    gpu::Buffer facets;
    gpu::Buffer bounds;
    gpu::Buffer sparse;
    uvec2 tiles{0};

    ScreenAccess read(gpu::Pass& pass) const {
        return {pass.read(views),  pass.read(visibility), pass.read(facets),
                pass.read(bounds), pass.read(sparse),     tiles};
    }
};

/// `surface` needs its facets if the result is read.
Screen survey_screen(gpu::Graph& graph, const ViewSet& views, const Visibility& visible, const GBuffer& surface);

/// For a shader that finds its pixel with `interleaved_pixel`.
gpu::Groups interleaved_groups(const ViewSet& views);

}  // namespace oriel
