#pragma once

#include <unordered_map>

#include "proxy/overlays.h"
#include "proxy/settings/effect_settings.h"
#include "render/core/persistent_state.h"
#include "render/core/view_group.h"
#include "render/scene/gpu_scene.h"

namespace oriel {

/// The images of the draw lists that have lately been drawn.
class DrawListImages : public Persistent {
public:
    /// Forgets the draw lists that have long been idle.
    void submitted() override;
    /// Call it for each group of a graph, before the scene is prepared.
    void upload(GpuScene& scene, const ViewGroup& group, const OverlaySettings& settings);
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
