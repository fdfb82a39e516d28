#include "render/ray/world_members.h"

namespace oriel {
namespace {

using Shown = InstanceStore::Shown;

/// Up to this many displaced triangles in a world get trees of their own, which are fitted to them as they move. Beyond
/// that, and in scatter, a ray widens the boxes of the mesh's own tree and moves the triangles that it tests.
constexpr std::uint64_t most_copied_triangles = 4 << 20;
/// A tree of several meshes is built when it is first needed, so its size is bounded. The largest meshes stay out.
constexpr std::uint64_t most_merged_triangles = 1 << 20;

bool may_share_leaf(const Shown& shown) {
    constexpr uint special =
        instance_masked | instance_translucent | instance_shadowless | instance_posed | instance_displaced;
    return shown.rigid_group != 0 && (shown.flags & special) == 0;
}

class MemberList {
public:
    explicit MemberList(Meshes& meshes) : meshes_(meshes) {}

    void add(uint instance, MeshId mesh, bool has_own_tree = false) {
        list_.assign(1, mesh);
        members.all.push_back({.instance = instance, .mesh_list = index_of_list(), .has_own_tree = has_own_tree});
    }

    void add_group(std::span<Shown> group) {
        const auto size_of = [&](const Shown& part) { return meshes_[part.mesh].triangle_count; };
        std::ranges::sort(group, {},
                          [&](const Shown& part) { return std::tuple(size_of(part), part.mesh, part.slot); });
        std::size_t merged = 0;
        for (std::uint64_t triangles = 0; merged < group.size(); ++merged) {
            triangles += size_of(group[merged]);
            if (triangles > most_merged_triangles) break;
        }
        if (merged > 1) add_merged(group.first(merged));
        for (const Shown& part : group.subspan(merged > 1 ? merged : 0)) add(part.slot, part.mesh);
    }

    WorldMembers members;

private:
    void add_merged(std::span<const Shown> parts) {
        list_.clear();
        for (const Shown& part : parts) list_.push_back(part.mesh);
        members.all.push_back({parts.front().slot, index_of_list(), uint(members.parts.size())});
        for (const Shown& part : parts) members.parts.push_back(part.slot);
    }

    uint index_of_list() {
        const auto [entry, is_new] = indices_.try_emplace(list_, uint(members.mesh_lists.size()));
        if (is_new) members.mesh_lists.push_back(list_);
        return entry->second;
    }

    Meshes& meshes_;
    std::map<MeshList, uint> indices_;
    MeshList list_;  // of the member that is being added
};

}  // namespace

WorldMembers list_single_members(WorldId world, std::span<const Shown> shown,
                                 std::span<const std::pair<uint, MeshId>> scattered, Meshes& meshes) {
    MemberList list(meshes);
    list.members.follows_time = !scattered.empty();
    list.members.checked_world = world;
    for (const auto& [instance, mesh] : scattered) {
        // Its genus may have gone since the GPU chose it.
        if (meshes.contains(mesh)) list.add(instance, mesh);
    }
    for (const Shown& each : shown) list.add(each.slot, each.mesh);
    return std::move(list.members);
}

WorldMembers list_members(std::span<const Shown> shown, std::span<const std::pair<uint, MeshId>> scattered,
                          Meshes& meshes) {
    std::uint64_t displaced_triangles = 0;
    for (const Shown& each : shown) {
        if (each.flags & instance_displaced) displaced_triangles += meshes[each.mesh].triangle_count;
    }
    MemberList list(meshes);
    list.members.follows_time = !scattered.empty() || displaced_triangles > 0;
    for (const auto& [instance, mesh] : scattered) list.add(instance, mesh);

    std::vector<Shown> grouped;
    for (const Shown& each : shown) {
        if (may_share_leaf(each)) {
            grouped.push_back(each);
        } else {
            list.add(each.slot, each.mesh,
                     (each.flags & instance_displaced) && displaced_triangles <= most_copied_triangles);
        }
    }
    std::ranges::sort(grouped, {}, &Shown::rigid_group);
    for (auto first = grouped.begin(); first != grouped.end();) {
        const auto end = std::find_if(first, grouped.end(),
                                      [&](const Shown& each) { return each.rigid_group != first->rigid_group; });
        list.add_group({std::exchange(first, end), end});
    }
    return std::move(list.members);
}

}  // namespace oriel
