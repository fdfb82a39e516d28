#pragma once

#include <map>
#include <span>

#include "gpu/graph.h"
#include "render/core/persistent_state.h"

namespace oriel {

/// The tables, noise and captures of skies, kept for as long as what they were drawn from stays the same.
class SkyCache : public Persistent {
public:
    struct Found {
        std::vector<gpu::SharedImage> images;
        bool is_new = false;  // the caller must draw them
    };

    /// Forgets what has long been idle.
    void begin_frame(const FrameInfo& frame) override;

    /// `inputs` holds all that the images follow from. Those that neither this frame nor the last has asked for may be
    /// reused.
    Found find(gpu::Device& device, std::span<const std::byte> inputs,
               const std::vector<gpu::ImageDescription>& shapes);

    void discard() override { entries_.clear(); }

private:
    struct Entry {
        std::vector<gpu::SharedImage> images;
        std::uint64_t frame = 0;  // the last to ask for it
    };

    std::vector<gpu::SharedImage> take_spare(const std::vector<gpu::ImageDescription>& shapes);

    std::map<std::string, Entry> entries_;
    std::vector<std::pair<std::uint64_t, std::string>> spares_;  // as the frame began, the longest idle last
    std::uint64_t frame_ = 0;
};

}  // namespace oriel
