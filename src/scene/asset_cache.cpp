#include "scene/asset_cache.h"

namespace oriel::scene {

void AssetCache::drop(Key key) {
    const uint id = held_.at(key).id;
    if (key.second == mesh_kind) {
        commands_.emplace_back(command::RemoveMesh{MeshId(id)});
        mesh_ids.give_back(id, 1);
    } else {
        commands_.emplace_back(command::RemoveMaterial{MaterialId(id)});
        material_ids_.give_back(id);
    }
    idle_.erase(key);
    held_.erase(key);
}

AssetCache::Held* AssetCache::find(const Key& key) {
    const auto found = held_.find(key);
    if (found == held_.end()) return nullptr;
    if (!found->second.owner.expired()) return &found->second;
    drop(key);
    return nullptr;
}

AssetCache::Held& AssetCache::hold_mesh(const std::shared_ptr<const ClusterMesh>& mesh,
                                        const std::shared_ptr<const void>& owner, bool gradually) {
    const Key key(mesh.get(), mesh_kind);
    if (Held* known = find(key)) return *known;
    Held& held = held_[key] = {.id = mesh_ids.take(1), .owner = owner};
    idle_.emplace(key, &held);
    commands_.emplace_back(command::AddMesh{MeshId(held.id), mesh, gradually});
    return held;
}

AssetCache::Held& AssetCache::hold_material(const Key& key, const std::shared_ptr<const void>& owner,
                                            const std::shared_ptr<const MaterialData>& data, bool gradually) {
    if (Held* known = find(key)) return *known;
    Held& held = held_[key] = {.id = material_ids_.take(), .owner = owner, .sent = data};
    idle_.emplace(key, &held);
    commands_.emplace_back(command::AddMaterial{MaterialId(held.id), data, gradually});
    return held;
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
        resolved.parts.push_back({MeshId(hold_mesh(part.mesh, part.mesh, false).id), MaterialId(material.id)});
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

void AssetCache::preload(const std::shared_ptr<const FlatModel>& flat) {
    // The upload itself holds each mesh, so only the model's end can show that it is no longer wanted.
    for (const Part& part : flat->parts) hold_mesh(part.mesh, flat, true);
    for (const auto& material : flat->materials) hold_material({material.get(), fixed_kind}, material, material, true);
}

void AssetCache::refresh(const Key& key, Held& held) {
    if (key.second >= fixed_kind) return;
    const auto asset = std::static_pointer_cast<const MaterialAsset>(held.owner.lock());
    if (!asset) return;
    // One of another kind gets an id of its own, when its instances are given it.
    const std::shared_ptr<const MaterialData> data = asset->current();
    if (data == held.sent.lock() || kind_of(*data) != key.second) return;
    held.sent = data;
    commands_.emplace_back(command::UpdateMaterial{MaterialId(held.id), data});
}

void AssetCache::refresh() {
    const std::optional<std::vector<const void*>> updated = updates_.take();
    if (!updated) {
        for (auto& [key, held] : held_) refresh(key, held);
        return;
    }
    for (const void* asset : *updated) {
        for (auto entry = held_.lower_bound({asset, 0}); entry != held_.end() && entry->first.first == asset; ++entry) {
            refresh(entry->first, entry->second);
        }
    }
}

void AssetCache::sweep() {
    constexpr std::size_t most_kept = 128;  // looked at in one call
    auto entry = idle_.lower_bound(sweep_from_);
    for (std::size_t kept = 0; kept < std::min(most_kept, idle_.size());) {
        if (entry == idle_.end()) entry = idle_.begin();
        const auto [key, held] = *entry++;
        if (held->owner.expired()) {
            drop(key);
        } else {
            ++kept;
        }
    }
    sweep_from_ = entry == idle_.end() ? Key{} : entry->first;
}

}  // namespace oriel::scene
