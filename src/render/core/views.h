#pragma once

#include <functional>
#include <span>

#include "gpu/graph.h"
#include "proxy/view.h"
#include "render/core/split_position.h"
#include "render/core/view_data.h"

namespace oriel {

constexpr size_t max_views = 65535;  // a view index has 16 bits, and is a dispatch's third dimension

/// Where within each pixel a frame takes its one sample, and how it is exposed.
struct Sampling {
    dvec2 offset{0};  // pixels right and down from the centre
    float gradient_scale = 1;
    float exposure = 1;
    std::span<const dvec2> jitters;  // none, or for each view what is added to `offset`
    uint view_flags = 0;
    uint sample_index = 0;         // see ViewRow
    std::span<const uint> places;  // none, or likewise for each view
    uint faces = 1;                // see ViewGroup
};

/// The views of one frame.
struct ViewSet {
    std::vector<ViewRow> rows;
    gpu::Buffer table;
    uvec2 largest{0};  // width and height
    uvec2 filled{0};   // the size of a per-pixel buffer that holds them all
    uvec2 atlas{0};    // that of such an image, which may be larger
    uint faces = 1;    // see ViewGroup; the faces of a picture share its exposure

    uint count() const { return uint(rows.size()); }
    std::uint64_t atlas_pixels() const { return std::uint64_t(filled.x) * filled.y; }
    gpu::Threads pixels() const { return {uvec3(largest, count())}; }
};

/// The row of a view that has no history, and no place in an atlas yet.
ViewRow make_view_row(const ViewProxy& view);

/// Throws unless the views can be drawn.
void check_views(std::span<const ViewProxy> views);

/// Returns the views without a table. `earlier` holds the same views as they stood when the depth pyramid was built.
ViewSet lay_out_views(const gpu::Device& device, std::span<const ViewProxy> views, std::span<const ViewProxy> earlier,
                      const Sampling& sampling, const std::function<float(WorldId)>& time_of);

/// Returns them with their table.
ViewSet upload_views(gpu::Graph& graph, std::span<const ViewProxy> views, std::span<const ViewProxy> earlier,
                     const Sampling& sampling, const std::function<float(WorldId)>& time_of);

}  // namespace oriel
