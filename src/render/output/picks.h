#pragma once

#include "render/core/view_group.h"
#include "render/output/view_pictures.h"
#include "render/visibility/visibility.h"

namespace oriel {

/// Looks up the pixels that a group's views ask for. It outlives its graph.
class Picks {
public:
    Picks() = default;
    /// Declares the pass and the copy. Visibility must have been drawn with ids.
    Picks(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, const Visibility& visible,
          gpu::Buffer overlay_hits, gpu::Buffer water_hits, const ViewGroup& group);

    /// Call it after the graph has run.
    void collect(std::vector<ViewPictures>& results) const;

private:
    struct Asker {
        uint place = 0;  // among the results
        dvec3 eye{0};
        size_t count = 0;
    };

    std::vector<Asker> askers_;
    gpu::Download answers_;
};

}  // namespace oriel
