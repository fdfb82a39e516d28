#pragma once

#include <map>

#include "base/range_allocator.h"
#include "gpu/graph.h"
#include "proxy/commands.h"
#include "proxy/settings/visibility_settings.h"
#include "render/core/persistent_state.h"

namespace oriel {

/// The shadow maps of all lights, in one buffer that lasts from frame to frame.
class ShadowAtlas : public Persistent {
public:
    /// Views that want the same maps of a point or spot light share them.
    struct Key {
        WorldId world{};
        LightId light{};
        uint side = 0;
        uint faces = 0;  // 0 for cascades
        uint view = 0;   // for cascades: its place in the frame
        float error_pixels = 0;
        RasterMode mode{};
        double reach = 0;  // of a sun's map of the scene
        uint cut = 0;
        uint replica = 0;
        uint view_flags = 0;

        auto operator<=>(const Key&) const = default;
    };

    struct Entry {
        uint first_word = 0;
        std::uint64_t drawn_in = 0;  // the frame; 0 if it holds nothing
        std::uint64_t revision = 0;  // of its light, when it was drawn
        std::uint64_t wanted_in = 0;
        // In the first sun of a batch: the depth pyramids of all its cascades, and the sides that they were made for.
        gpu::SharedBuffer pyramids;
        std::vector<uint> pyramid_sides;
    };

    /// Makes room if the key is new.
    Entry& want(const Key& key);
    /// The buffer, large enough for all that has been wanted.
    gpu::Buffer open(gpu::Graph& graph);

    std::uint64_t frame() const { return frame_; }
    /// Drops all maps, but keeps their memory for the next.
    void vacate();

    /// Has every map drawn again.
    void outdate();
    void overflowed() override { outdate(); }
    /// Drops the maps that nothing has wanted lately.
    void commit(const FrameInfo& frame) override;
    void discard() override;

private:
    std::map<Key, Entry> entries_;
    RangeAllocator words_;
    gpu::SharedBuffer buffer_;
    std::uint64_t frame_ = 1;
};

}  // namespace oriel
