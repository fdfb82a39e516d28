#pragma once

#include "render/ray/mesh_bvhs.h"
#include "render/ray/ray_data.h"

namespace oriel {

/// The top-level tree of a world, as the views of one cut see it. The GPU refits it as its instances move. The CPU
/// chooses its shape again when instances come or go, or when many have moved, from boxes that the GPU hands back.
class WorldBvh {
public:
    /// What the tree follows.
    struct Revision {
        InstanceStore::Revision instances;
        std::uint64_t materials = 0;
        std::uint64_t scatter = 0;  // 0 if the world has none
        float time = 0;

        bool operator==(const Revision&) const = default;
    };

    bool is_current(const Revision& now) const;
    /// True if `set_members` must be called.
    bool may_have_other_members(const Revision& now) const;
    void set_members(WorldMembers members, MeshBvhs& meshes);
    /// False if the mesh of some member has been removed or replaced.
    bool has_its_meshes(MeshBvhs& meshes) const;
    /// True if about half of its instances may have moved since it was shaped.
    bool has_grown_poor(const Revision& now) const;
    void drop_shape() { tree_.reset(); }
    /// Takes note of a revision, and lists the trees of meshes that are out of date. If it has no shape, it takes
    /// `anchor` as its own.
    void refresh(const Revision& now, const dvec3& anchor, uint view, MeshBvhs& meshes, std::vector<BvhFit>& mesh_fits);

    bool needs_shape() const { return !tree_ && !sources_.empty(); }
    /// What its leaves are made from, in the order of its members.
    std::span<const BvhInstanceSource> sources() const { return sources_; }
    /// Chooses a shape from the members' boxes. Any thread may call it.
    static BvhTopology shape_for(std::span<const InstanceBox> boxes);
    void set_shape(gpu::Device& device, gpu::Uploader& uploader, const BvhTopology& topology);
    /// Nothing if it has no members.
    std::optional<BvhFit> fit(uint view) const;

    const dvec3& anchor() const { return anchor_; }
    RayWorld row() const;

private:
    std::optional<Revision> revision_;
    WorldMembers members_;
    std::vector<BvhInstanceSource> sources_;
    std::vector<std::shared_ptr<MeshBvh>> mesh_trees_;  // of the members' mesh lists
    std::vector<std::pair<uint, Bvh>> own_trees_;       // each after its instance
    std::optional<Bvh> tree_;
    gpu::SharedBuffer parts_;
    dvec3 anchor_{0};
    std::uint64_t changed_cells_at_shaping_ = 0;
};

}  // namespace oriel
