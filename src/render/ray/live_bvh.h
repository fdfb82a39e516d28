#pragma once

#include <future>

#include "render/ray/scatter_selection.h"
#include "render/ray/world_bvh.h"

namespace oriel {

/// A top-level tree for real-time frames. It is refitted in each of them, while its next shape is chosen in the
/// background. A shape is taken over after a count of frames that follows from its size, so frames are repeatable.
class LiveBvh {
public:
    /// Which instances it holds.
    struct Share {
        bool terrain = false;
        bool others = false;
        bool scatter = false;  // only if it may lag
        /// If so, rays meet a new instance only once the next shape has it. Otherwise the frame waits for that shape.
        bool may_lag = false;

        bool operator==(const Share&) const = default;
    };
    /// One graph of an update.
    struct Step {
        gpu::Graph& graph;
        const SceneHandles& scene;
        GpuScene& store;
        MeshBvhs& meshes;
        gpu::Uploader& uploader;
        gpu::Buffer trees;
        const ViewProxy& view;
    };

    /// Declares what this frame does for the tree. Returns false if rays cannot walk it yet: then submit the graph, and
    /// call this again with another.
    bool advance(const Step& step, const Share& share);

    /// Says that the graph of the last step has been submitted.
    void submitted(gpu::Ticket ticket);

    RayWorld row() const { return current_.row(); }
    /// How often it has taken over other members, which no command of that frame has brought.
    uint replacement_count() const { return replacement_count_; }
    bool is_empty() const { return current_.sources().empty(); }

private:
    /// A shape on its way. Each stage has the member of its name.
    struct Next {
        enum class Stage { selection, boxes, topology };
        Stage stage = Stage::boxes;
        gpu::Ticket awaited = 0;  // or 0 until the graph of its stage has been submitted
        std::optional<ScatterSelection> selection;
        gpu::Download boxes;
        std::future<BvhTopology> topology;
        uint frames_left = 0;
        std::optional<WorldBvh> replacement;  // if the members are others than now
    };

    WorldBvh::Revision revision_of(const Step& step) const;
    std::vector<InstanceStore::Shown> shown_in(const Step& step) const;
    bool wants_other_members(const Step& step, const WorldBvh::Revision& now) const;
    void begin_next(const Step& step, const WorldBvh::Revision& now);
    void continue_next(const Step& step, const WorldBvh::Revision& now);
    void list_replacement(const Step& step, const WorldBvh::Revision& now);
    void measure(const Step& step, const WorldBvh::Revision& now, WorldBvh& tree);
    void refit(const Step& step, const WorldBvh::Revision& now);
    /// Fits the trees of a world's meshes, and returns the fitter for its own.
    BvhFitter refresh(const Step& step, const WorldBvh::Revision& now, WorldBvh& tree) const;

    Share share_;
    WorldBvh current_;
    std::optional<Next> next_;
    bool is_usable_ = false;
    WorldBvh::Revision listed_;       // when the members were last listed
    std::uint64_t listed_table_ = 0;  // the scatter's table_revision then
    dvec3 listed_eye_{0};
    std::optional<dvec3> fitted_eye_;  // nothing if it has not been fitted since it was shaped
    uint frames_with_shape_ = 0;
    uint replacement_count_ = 0;
};

}  // namespace oriel
