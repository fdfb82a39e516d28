#pragma once

#include <oriel/pending.h>

#include "engine/frame/completion.h"

namespace oriel::inline v1 {

/// The caller's side of a frame. The render thread never sees it, so it may hold scenes.
struct PendingFrame::State {
    struct PickedView {
        std::size_t index = 0;
        Scene scene;
        std::uint64_t revision = 0;
        std::vector<Pixel> pixels;
    };

    std::shared_ptr<Completion> completion;
    std::vector<PickedView> picked;
    std::vector<ViewStatistics> views;  // of a still, without their exposures
    std::vector<bool> has_alpha;        // of each view
    BatchBlocks cuda_blocks;            // of a batch in CUDA's memory
    std::size_t implied_views = 0;      // of mirrors and monitors, after the host's
    bool measures_objects = false;
    double game_ms = 0;
    std::uint32_t streaming = 0;
    std::uint32_t held_entities = 0;

    Frame to_public(RenderedFrame rendered) const;
};

}  // namespace oriel::inline v1
