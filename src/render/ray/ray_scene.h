#pragma once

#include "render/core/persistent_state.h"
#include "render/core/views.h"
#include "render/ray/world_bvh.h"

namespace oriel {

/// The trees of some views, as a graph's passes read them.
struct RayTables {
    SceneHandles scene;
    gpu::Buffer views;
    gpu::Buffer worlds;
    gpu::Buffer trees;
    bool is_on_cpu = false;

    RayAccess read(gpu::Pass& pass) const {
        pass.read(trees);
        return {scene.read(pass), pass.read(views), pass.read(worlds)};
    }
    /// The constant `ray_features` of a shader that traces.
    uint features() const;
};

/// The two-level BVH of every world that rays have been traced in. It does no work until `update` is called.
class RayScene : public Persistent {
public:
    RayScene(gpu::FramePool& pool, GpuScene& scene, gpu::Schedule schedule);

    /// Brings the trees of these views up to date, in graphs of its own, and returns the reports of those.
    std::vector<gpu::GraphReport> update(std::span<const ViewProxy> views);
    /// `proxies` are those of `views`, and were among the views of the last update.
    RayTables declare(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views,
                      std::span<const ViewProxy> proxies);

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

    Key key_of(const ViewProxy& view);
    std::vector<Stale> find_stale(std::span<const ViewProxy> views);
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
    std::vector<gpu::GraphReport> reports_;
    bool is_updating_ = false;
};

}  // namespace oriel
