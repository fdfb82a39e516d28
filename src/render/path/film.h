#pragma once

#include "render/lighting/lighting.h"
#include "render/path/film_data.h"

namespace oriel {

/// The film as one graph sees it.
struct FilmTables {
    gpu::Buffer early;
    gpu::Buffer late;
    gpu::Buffer guides;
    gpu::Buffer first_pixels;
    uint sample_count = 0;

    FilmAccess read(gpu::Pass& pass) const {
        return {pass.read(early), pass.read(late), pass.read(guides), pass.read(first_pixels), sample_count};
    }
    FilmAccess modify(gpu::Pass& pass) const {
        return {pass.modify(early), pass.modify(late), pass.modify(guides), pass.read(first_pixels), sample_count};
    }
};

/// A path-traced picture, ready for post-processing.
struct DevelopedFilm {
    gpu::Image hdr;
    gpu::Image highlights;  // see HdrInput
};

/// Sums the paths of some views' pictures. It lives from their first sample until they have been post-processed.
class Film {
public:
    Film(std::span<const ViewProxy> views, uint sample_count);

    uint view_count() const { return uint(first_pixels_.size()); }
    uint sample_count() const { return sample_count_; }
    /// The first call makes the sums, and clears them.
    FilmTables open(gpu::Graph& graph, gpu::FramePool& pool);
    /// The BlurredSurfaces of all samples, each of which must have been drawn alone.
    gpu::Buffer blurred_surfaces(gpu::Graph& graph, gpu::FramePool& pool, std::uint64_t bytes);
    /// Call it after the last sample. The first call denoises. Automatic exposure corrects the views' table.
    DevelopedFilm develop(gpu::Graph& graph, gpu::FramePool& pool, const ViewSet& views, bool denoises,
                          const LightingOptions& options);

private:
    std::vector<uint> first_pixels_;
    std::uint64_t pixel_count_ = 0;
    uint sample_count_;
    gpu::SharedBuffer early_;
    gpu::SharedBuffer late_;
    gpu::SharedBuffer guides_;
    gpu::SharedBuffer radiance_;
    gpu::SharedBuffer blurred_surfaces_;
};

}  // namespace oriel
