#pragma once

#include "render/core/persistent_state.h"
#include "render/core/views.h"
#include "render/ray/live_bvh.h"
#include "render/ray/ray_tables.h"

namespace oriel {

/// The two-level BVH of every world that rays have been traced in. It does no work until `update` is called.
class RayScene : public Persistent {
public:
    RayScene(gpu::FramePool& pool, GpuScene& scene, gpu::Schedule schedule);

    /// Brings the trees of these views up to date, in graphs of its own, and returns the reports of those.
    std::vector<gpu::GraphReport> update(std::span<const ViewProxy> views, RayReach reach = RayReach::everything);
    /// The same for the shadows and the cached light of a real-time frame, which have trees of their own. It seldom
    /// waits for the device, and returns the graphs that it has submitted. See LiveBvh.
    std::vector<gpu::Flight> update_live(std::span<const ViewProxy> views, RayReach reach);
    /// Builds nothing, but lets `declare` be called for these views, in a graph that will not be submitted.
    void expect(std::span<const ViewProxy> views, RayReach reach) {
        for (const ViewProxy& view : views) worlds_.try_emplace(key_of(view, reach));
    }
    /// Returns the trees of some meshes, fitted to their poses. A mesh without triangles gets null.
    std::vector<std::shared_ptr<MeshBvh>> require(std::span<const MeshId> meshes);
    /// Changes whenever an update drops or changes the tree of a world.
    std::uint64_t revision() const { return revision_; }

    /// `proxies` are those of `views`, and were among the views of the last update.
    RayTables declare(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views,
                      std::span<const ViewProxy> proxies, RayReach reach = RayReach::everything);

    /// The same after `update_live`.
    RayTables declare_live(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views,
                           std::span<const ViewProxy> proxies, RayReach reach);

    /// `declare` gives these to all views.
    ShadowShortcuts shortcuts;

    void commit(const FrameInfo& frame) override;
    void discard() override;
    void forget(WorldId world) override;

private:
    /// Terrain is chosen by a view's cut, and scatter by its eye.
    struct Key {
        WorldId world{};
        uint cut = 0;
        std::optional<std::array<double, 3>> eye;  // only if the world has scatter

        auto operator<=>(const Key&) const = default;
    };
    struct Entry {
        WorldBvh tree;
        uint idle_frames = 0;
    };
    /// A tree that is out of date.
    struct Stale {
        WorldBvh& tree;
        const ViewProxy& view;
        WorldBvh::Revision revision;
    };

    /// A ray walks both. The second holds what would take too long to shape within a frame.
    struct LiveWorld {
        RayReach reach = RayReach::everything;
        std::array<LiveBvh, 2> trees;
        std::optional<dvec3> eye;  // in this frame; only if the world has scatter
        uint idle_frames = 0;
    };

    /// The one that serves a view in this frame; null if there is none.
    LiveWorld* find_live(const ViewProxy& view, RayReach reach);
    Key key_of(const ViewProxy& view, RayReach reach);
    std::vector<Stale> find_stale(std::span<const ViewProxy> views, RayReach reach);
    /// Returns instances, each with its mesh.
    std::vector<std::pair<uint, MeshId>> select_scatter(const ViewProxy& view);
    void shape(std::span<const Stale> stale, const std::vector<ViewRow>& anchors, std::span<const BvhFit> mesh_fits);
    /// Runs a graph that begins by bringing the scene up to date, and waits for it.
    void run(const std::function<void(gpu::Graph&, const SceneHandles&)>& declare);

    gpu::FramePool& pool_;
    GpuScene& scene_;
    gpu::Schedule schedule_;
    gpu::Uploader uploader_;
    gpu::SharedBuffer token_;  // stands for all trees in a graph
    MeshBvhs meshes_;
    std::map<Key, Entry> worlds_;
    std::multimap<WorldId, LiveWorld> live_worlds_;
    std::vector<gpu::GraphReport> reports_;
    std::uint64_t revision_ = 0;
    bool is_updating_ = false;
};

}  // namespace oriel
