#pragma once

#include "proxy/overlays.h"
#include "render/overlay/overlay_data.h"
#include "render/views.h"

namespace oriel {

/// Stamps that have been projected and binned.
struct PlacedCanvas {
    gpu::Buffer views;
    gpu::Buffer runs;
    gpu::Buffer placed;
    gpu::Buffer masks;

    StampTables read(gpu::Pass& pass) const {
        return {pass.read(views), pass.read(runs), pass.read(placed), pass.read(masks)};
    }
};

/// Gathers the stamps of some views, one view after the other, each from the back to the front.
class Canvas {
public:
    void reserve(size_t stamps);
    void begin_view(const ViewProxy& view);

    /// `flags` are those of Stamp, and `owner` that of StampPlane.
    void add(const SheetPlane& plane, std::span<const Mark> marks, std::span<const gpu::SharedImage> images, uint flags,
             uint owner = 0);
    /// `texels` holds a corner and a size in an atlas, whose heap index the pass gives.
    void add_widget(const SheetPlane& plane, vec2 size, const uvec4& texels, uint flags, uint owner);
    void add(const DebugShape& shape);

    bool empty() const { return stamps_.empty(); }

    /// `centred` and `sampled` are tables of `views`, as PlaceStampsParameters has them. Call it once.
    PlacedCanvas place(gpu::Graph& graph, const ViewSet& views, gpu::Buffer centred, gpu::Buffer sampled);

private:
    /// Returns the flags of its stamps.
    uint add_plane(const SheetPlane& plane, uint flags, uint owner);

    std::vector<Stamp> stamps_;
    std::vector<StampPlane> planes_{1};  // lines have the first
    std::vector<StampRun> runs_;
    dvec3 eye_{0};
};

}  // namespace oriel
