// What the post chain carries from one real-time frame of a view to the next.
#pragma once

#include "render/core/view_data.h"
#include "render/core/view_groups.h"

namespace oriel {

struct ExposureHistory {
    gpu::SharedBuffer exposures;  // of all the views that it was drawn with
    uint index = 0;               // of its own
    double seconds = 0;           // on its world's clock
};

struct TaaHistory {
    gpu::SharedImage picture;   // these two as well hold all those views
    gpu::SharedBuffer records;  // one for each pixel of the atlas, and then an exposure for each view
    std::uint64_t exposure_word = 0;
    View row{};
    ViewProxy view;
    uint frames = 0;  // since it began
};

struct PostHistory {
    std::optional<ExposureHistory> exposure;
    std::optional<TaaHistory> taa;
};

/// A frame never writes what an earlier one left, so it can be drawn again.
class PostHistories {
public:
    explicit PostHistories(gpu::Device& device) : memory_(device) {}

    /// Drops what these views cannot continue: all after a cut or in another world, and TAA's part at another size.
    void begin_frame(std::span<const ViewGroup> groups);

    const PostHistory& of(const ViewKey& key) const;
    void remember(const ViewKey& key, PostHistory history);
    void forget(WorldId world);

    /// Lends what histories hold.
    gpu::FramePool& memory() { return memory_; }

private:
    struct Entry {
        WorldId world{};
        PostHistory history;
        std::uint64_t frame = 0;
    };

    gpu::FramePool memory_;
    std::map<std::pair<bool, std::uint64_t>, Entry> entries_;  // by a ViewKey without its world
    std::uint64_t frame_ = 0;
};

}  // namespace oriel
