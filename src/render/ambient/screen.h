#pragma once

#include "proxy/settings.h"
#include "render/ambient/screen_data.h"
#include "render/material/shade.h"
#include "render/post/film.h"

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

/// Whether it can spare three of four searches. Views that are drawn together agree on that.
inline bool is_large_picture(uvec2 size) {
    return size.x * size.y >= 1280 * 720;
}

/// The pixels that search the picture; see search.glsl.
struct Searchers {
    Searchers(const ViewSet& views, SearchResolution resolution, const Film& film);

    /// For a shader that finds its searcher with `interleaved_searcher`.
    gpu::Groups interleaved() const;

    uint shift;
    gpu::Threads threads;
};

}  // namespace oriel
