// The images that a sky is drawn from, and those that it lights with.
#pragma once

#include "render/sky/sky_cache.h"
#include "render/sky/sky_pass_data.h"

namespace oriel {

/// Finds a group's images in the cache, and declares the passes that draw those which are not there.
class SkyPainter {
public:
    SkyPainter(gpu::Graph& graph, SkyCache& cache) : graph_(graph), cache_(cache) {}

    // These fill in the heap indices.
    void add_tables(Atmosphere& atmosphere);
    void add_noise(CloudLayer& clouds);

    /// Views that ask for the same sky share its images. A small view gets small ones.
    SkyImages capture(const Sky& sky, uvec2 view_size);

    /// Draws the captures, and returns every image that was named.
    std::vector<gpu::Image> finish();

private:
    gpu::Image import(const gpu::SharedImage& image) { return used_[image->sampled_index()] = graph_.import(image); }

    gpu::Graph& graph_;
    SkyCache& cache_;
    std::map<uint, gpu::Image> used_;
    std::vector<gpu::Image> sources_;  // of the captures
    std::vector<SkyCapture> captures_;
    std::array<std::vector<gpu::Image>, 3> targets_;  // as in SkyImages
};

uvec2 captured_panorama_size(uvec2 view_size);

}  // namespace oriel
