#include "scene/asset_cache.h"

#include <utility>

namespace oriel::scene {

AssetCache::Held& AssetCache::hold_mesh(const std::shared_ptr<const ClusterMesh>& mesh, bool gradually) {
    const auto [found, is_new] = held_.try_emplace({mesh.get(), mesh_kind});
    if (is_new) {
        found->second = {.id = mesh_ids.take(1), .owner = mesh};
        idle_.emplace(found->first, &found->second);
        commands_.emplace_back(command::AddMesh{MeshId(found->second.id), mesh, gradually});
    }
    return found->second;
}

AssetCache::Held& AssetCache::hold_material(const Key& key, const std::shared_ptr<const void>& owner,
                                            const std::shared_ptr<const MaterialData>& data, bool gradually) {
    const auto [found, is_new] = held_.try_emplace(key);
    if (is_new) {
        found->second = {.id = material_ids_.take(), .owner = owner, .sent = data};
        idle_.emplace(key, &found->second);
        commands_.emplace_back(command::AddMaterial{MaterialId(found->second.id), data, gradually});
    }
    return found->second;
}

/// For each part, that of its mesh and then that of its material.
std::vector<AssetCache::Key> AssetCache::keys_of(const FixedLook& fixed) {
    const Look& look = fixed.look;
    std::vector<Key> keys;
    for (const Part& part : fixed.flat->parts) {
        keys.emplace_back(part.mesh.get(), mesh_kind);
        if (const auto own = look.by_material.find(part.material); own != look.by_material.end()) {
            const auto place = std::distance(look.by_material.begin(), own) + (look.material ? 1 : 0);
            keys.emplace_back(own->second.get(), fixed.kinds[place]);
        } else if (look.material) {
            keys.emplace_back(look.material.get(), fixed.kinds.front());
        } else {
            keys.emplace_back(fixed.flat->materials[part.material].get(), fixed_kind);
        }
    }
    return keys;
}

AssetCache::Entry& AssetCache::acquire(const FixedLook& look) {
    Entry& entry = *resolved_.try_emplace(look).first;
    Resolved& resolved = entry.second;
    if (resolved.users++ > 0) return entry;

    const std::vector<Key> keys = keys_of(look);
    for (const Part& part : look.flat->parts) {
        const Key& key = keys[resolved.parts.size() * 2 + 1];
        const std::shared_ptr<const MaterialData>& own = look.flat->materials[part.material];
        const std::shared_ptr<const MaterialAsset>& replacement = look.look.override_of(part.material);
        const Held& material = replacement ? hold_material(key, replacement, replacement->current(), false)
                                           : hold_material(key, own, own, false);
        resolved.parts.push_back({MeshId(hold_mesh(part.mesh, false).id), MaterialId(material.id)});
        if (part.deforms) ++resolved.deforming_parts;
    }
    for (const Key& key : keys) {
        if (held_.at(key).users++ == 0) idle_.erase(key);
    }
    return entry;
}

void AssetCache::release(Entry& entry) {
    if (--entry.second.users > 0) return;
    for (const Key& key : keys_of(entry.first)) {
        if (Held& held = held_.at(key); --held.users == 0) idle_.emplace(key, &held);
    }
    resolved_.erase(resolved_.find(entry.first));
}

void AssetCache::preload(const FlatModel& flat) {
    for (const Part& part : flat.parts) hold_mesh(part.mesh, true);
    for (const auto& material : flat.materials) hold_material({material.get(), fixed_kind}, material, material, true);
}

void AssetCache::refresh() {
    const std::uint64_t updates = asset_updates();
    if (std::exchange(updates_seen_, updates) == updates) return;
    for (auto& [key, held] : held_) {
        if (key.second >= fixed_kind) continue;
        const auto asset = std::static_pointer_cast<const MaterialAsset>(held.owner.lock());
        if (!asset) continue;
        // One of another kind gets an id of its own, when its instances are made again.
        const std::shared_ptr<const MaterialData> data = asset->current();
        if (data == held.sent.lock() || kind_of(*data) != key.second) continue;
        held.sent = data;
        commands_.emplace_back(command::UpdateMaterial{MaterialId(held.id), data});
    }
}

void AssetCache::sweep() {
    std::erase_if(idle_, [&](const auto& entry) {
        const Key& key = entry.first;
        const Held& held = *entry.second;
        if (!held.owner.expired()) return false;
        if (key.second == mesh_kind) {
            commands_.emplace_back(command::RemoveMesh{MeshId(held.id)});
            mesh_ids.give_back(held.id, 1);
        } else {
            commands_.emplace_back(command::RemoveMaterial{MaterialId(held.id)});
            material_ids_.give_back(held.id);
        }
        held_.erase(key);
        return true;
    });
}

}  // namespace oriel::scene
