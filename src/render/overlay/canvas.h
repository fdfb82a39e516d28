#pragma once

#include "proxy/overlays.h"
#include "render/core/views.h"
#include "render/overlay/overlay_data.h"

namespace oriel {

/// Quads that have been projected and binned.
struct PlacedCanvas {
    gpu::Buffer views;
    gpu::Buffer runs;
    gpu::Buffer placed;
    gpu::Buffer masks;

    QuadTables read(gpu::Pass& pass) const {
        return {pass.read(views), pass.read(runs), pass.read(placed), pass.read(masks)};
    }
};

/// Gathers the quads of some views, one view after the other, each from the back to the front.
class Canvas {
public:
    void reserve(size_t quads);
    void begin_view(const ViewProxy& view);

    /// `flags` are those of Quad, and `owner` that of QuadPlane.
    void add(const CanvasPlane& plane, std::span<const Primitive> primitives, std::span<const gpu::SharedImage> images,
             uint flags, uint owner = 0);
    /// `texels` holds a corner and a size in an atlas, whose heap index the pass gives.
    void add_widget(const CanvasPlane& plane, vec2 size, const uvec4& texels, uint flags, uint owner);
    void add(const DebugShape& shape);

    bool empty() const { return quads_.empty(); }

    /// `centred` and `sampled` are tables of `views`, as PlaceQuadsParameters has them. Call it once.
    PlacedCanvas place(gpu::Graph& graph, const ViewSet& views, gpu::Buffer centred, gpu::Buffer sampled);

private:
    /// Returns the flags of its quads.
    uint add_plane(const CanvasPlane& plane, uint flags, uint owner);

    std::vector<Quad> quads_;
    std::vector<QuadPlane> planes_{1};  // lines have the first
    std::vector<QuadRun> runs_;
    dvec3 eye_{0};
};

}  // namespace oriel
