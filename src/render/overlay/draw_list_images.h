#pragma once

#include <unordered_map>

#include "proxy/overlays.h"
#include "render/core/view_groups.h"
#include "render/scene/gpu_scene.h"

namespace oriel {

/// The images of the sheets that have been drawn of late.
class DrawListImages {
public:
    /// Forgets the sheets that have long been idle.
    void begin_graph();
    /// Call it for each group of a graph, before the scene is prepared.
    void upload(GpuScene& scene, const ViewGroup& group);
    const std::vector<gpu::SharedImage>& of(const DrawList& draw_list) const { return entries_.at(&draw_list).images; }

private:
    struct Entry {
        std::shared_ptr<const DrawList> draw_list;
        std::vector<gpu::SharedImage> images;
        std::uint64_t graph = 0;  // the last to draw it
    };

    void upload(GpuScene& scene, const std::shared_ptr<const DrawList>& draw_list);

    std::unordered_map<const DrawList*, Entry> entries_;
    std::uint64_t graph_ = 0;
};

}  // namespace oriel
