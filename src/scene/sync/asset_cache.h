#pragma once

#include "proxy/commands.h"
#include "scene/world/mesh_renderer.h"

namespace oriel::scene {

/// A part of a model with the ids that the renderer knows its mesh and material by.
struct ResolvedPart {
    MeshId mesh{};
    MaterialId material{};
};

/// The meshes and materials that one renderer holds, and the pairs of them that each mesh renderer resolves to. All
/// worlds share the cache. An asset is sent once, and stays for as long as an instance or a handle keeps it alive.
class AssetCache {
public:
    struct Resolved {
        std::vector<ResolvedPart> parts;  // as FlatModel::parts
        uint deforming_parts = 0;
        std::uint64_t users = 0;
    };
    using Entry = std::pair<const FrozenMeshRenderer, Resolved>;

    explicit AssetCache(std::vector<Command>& commands) : commands_(commands) {}

    Entry& acquire(const FrozenMeshRenderer& mesh_renderer);
    /// Undoes one `acquire`. Call it once the instances that used the entry have been removed.
    void release(Entry& entry);

    /// Derives the material that a component draws with from an asset's. Its results must all be of one kind.
    using Conversion = MaterialData (*)(const MaterialData& material);

    /// Returns the id of a converted material, which follows the asset's updates whatever the asset's kind becomes.
    MaterialId acquire_converted(const std::shared_ptr<const MaterialAsset>& material, Conversion conversion);
    /// Call it once the component that used the material has been removed.
    void release_converted(const MaterialAsset& material, Conversion conversion);

    /// Has a model's meshes and materials sent ahead of their use.
    void preload(const std::shared_ptr<const FlatModel>& flat);

    /// Sends updated materials.
    void refresh();

    /// Removes what is no longer used or held. Of many idle assets, each call looks at only some.
    void sweep();

    /// Posed meshes and terrain take their ids from the same pools.
    RangePool mesh_ids;
    IdPool<uint> material_ids;

private:
    struct Held {
        uint id = 0;
        uint users = 0;
        std::weak_ptr<const void> owner;
        std::weak_ptr<const MaterialData> sent;  // before any conversion
        Conversion conversion = nullptr;

        std::shared_ptr<const MaterialData> converted(const std::shared_ptr<const MaterialData>& data) const {
            return conversion != nullptr ? std::make_shared<const MaterialData>(conversion(*data)) : data;
        }
    };

    /// An asset's address, and one of: a constant below, an updatable material's kind, or its conversion's address.
    using Key = std::pair<const void*, std::uint64_t>;
    static constexpr std::uint64_t mesh_kind = ~std::uint64_t{0};
    static constexpr std::uint64_t fixed_kind = mesh_kind - 1;

    void drop(Key key);
    /// Returns null if the asset is not held. An address may have been reused, so an expired asset there is dropped.
    Held* find(const Key& key);
    Held& hold_mesh(const std::shared_ptr<const ClusterMesh>& mesh, const std::shared_ptr<const void>& owner,
                    bool gradually);
    Held& hold_material(const Key& key, const std::shared_ptr<const void>& owner,
                        const std::shared_ptr<const MaterialData>& data, bool gradually,
                        Conversion conversion = nullptr);
    void refresh(const Key& key, Held& held);
    void use(const Key& key);
    void stop_using(const Key& key);
    static bool is_outdated(const Key& key, const Held& held);
    static std::vector<Key> keys_of(const FrozenMeshRenderer& frozen);

    std::vector<Command>& commands_;
    std::map<FrozenMeshRenderer, Resolved> resolved_;
    std::map<Key, Held> held_;
    std::map<Key, const Held*> idle_;  // held, but used by no instance
    Key sweep_from_;
    UpdateReader updates_;
};

}  // namespace oriel::scene
