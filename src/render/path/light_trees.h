#pragma once

#include <map>
#include <unordered_map>

#include "render/light/light_store.h"
#include "render/path/light_tree_data.h"
#include "render/ray/ray_scene.h"

namespace oriel {

/// Which lights some views have, so that their shaders pay for no others.
struct LightKinds {
    bool suns = false;
    bool lamps = false;  // or emissive triangles
    bool emitters = false;
    bool shapes = false;
    bool housings = false;
};

struct ViewLightTables {
    gpu::Buffer rows;  // ViewLights
    LightKinds kinds;
};

/// The light trees of the worlds that paths have been traced in.
class LightTrees : public Persistent {
public:
    LightTrees(gpu::FramePool& pool, GpuScene& scene, LightStore& lights)
        : pool_(pool), scene_(scene), lights_(lights), uploader_(pool.device()) {}

    /// Builds the trees that are out of date. Call it after RayScene::update. With `may_lag`, emitters that have only
    /// moved or changed with the time are seldom measured again, since that waits for the device, and a tree whose
    /// lamps have only changed is refitted. Its lights are then sampled less well, but without bias.
    void update(std::span<const ViewProxy> views, gpu::Schedule schedule, bool may_lag = false);
    /// The views' worlds were among those of the last update.
    ViewLightTables declare(gpu::Graph& graph, std::span<const ViewProxy> views) const;
    /// Starts to compile what `update` would measure the emitters of a scene with, if any tree has some.
    void prepare(const SceneHandles& scene, gpu::Preparation& preparation) const;

    void commit(const FrameInfo& frame) override;
    void discard() override;
    void forget(WorldId world) override;

private:
    /// A view's lighting, and its replica if that has emitters of its own. The trees of those last for one frame.
    using Key = std::pair<WorldId, uint>;
    struct Revision {
        std::uint64_t lights = 0;
        InstanceStore::Revision instances;
        std::uint64_t materials = 0;
        dvec3 anchor{0};
        float time = 0;

        bool operator==(const Revision&) const = default;
    };
    struct Tree {
        Revision revision;
        bool varies = false;  // its emitters may change while its revision does not
        bool may_emit = false;
        bool is_refitted = false;
        uint frames = 0;  // since it was built
        std::vector<LightNode> nodes;
        std::vector<EmitterKey> emitters;
        std::unordered_map<const HeldLight*, uint> lamp_nodes;  // its keys may dangle
        gpu::SharedBuffer memory;
        ViewLights row{};
        LightKinds kinds;
    };
    /// A tree that is to be built, and its run of the triangles to measure.
    struct Job {
        WorldId world{};
        Key key;
        Tree tree;
        std::size_t first = 0;
        std::size_t count = 0;
    };

    Key key_of(const ViewProxy& view) const;
    bool is_current(const Key& key, const Revision& now, bool may_lag) const;
    void list_emitters(Job& job, uint anchor, std::vector<EmitterKey>& triangles);
    gpu::Download measure(const std::vector<EmitterKey>& triangles, const std::vector<ViewRow>& anchors,
                          gpu::Schedule schedule);
    void build(Job& job, std::span<const EmitterKey> triangles, std::span<const MeasuredEmitter> measured);
    /// False if the tree must be built anew.
    bool refit(const Key& key, Revision now);
    void upload(Tree& tree, const WorldLights& lights);

    gpu::FramePool& pool_;
    GpuScene& scene_;
    LightStore& lights_;
    gpu::Uploader uploader_;
    std::map<Key, Tree> trees_;
};

}  // namespace oriel
