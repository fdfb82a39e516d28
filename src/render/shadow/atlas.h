#pragma once

#include <map>

#include "base/range_allocator.h"
#include "gpu/graph.h"
#include "proxy/commands.h"
#include "proxy/settings/visibility_settings.h"
#include "render/core/persistent_state.h"
#include "render/shadow/shadow_data.h"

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
        bool is_kept = false;  // true for cascades that keep their pages. They have room for two sets, used in turn

        auto operator<=>(const Key&) const = default;
    };

    /// What kept cascades were last drawn from.
    struct Kept {
        uint set_word = 0;
        vec3 right{0};  // as in LightShadow
        vec3 down{0};
        double seconds = 0;
        std::uint64_t changes = 0;  // see ChangeRing::end
        uint turn = 0;              // see CascadeFit
    };

    struct Entry {
        uint first_word = 0;
        std::uint64_t drawn_in = 0;  // the frame; 0 if it holds nothing
        std::uint64_t revision = 0;  // of its light, when it was drawn
        std::uint64_t wanted_in = 0;
        Kept kept;
        // In the first sun of a batch: the depth pyramids of all its cascades, and the sides that they were made for.
        gpu::SharedBuffer pyramids;
        std::vector<uint> pyramid_sides;
    };

    /// The size of one set of kept cascades.
    static uint kept_set_words(uint side) { return drifts_word(0, cascade_count, side); }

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
