#include "scene/sync/asset_cache.h"

#include <cstdint>

#include "asset/paint/painted_texture.h"

namespace oriel::scene {

void AssetCache::drop(Key key) {
    const uint id = held_.at(key).id;
    if (key.second == mesh_kind) {
        commands_.emplace_back(command::RemoveMesh{MeshId(id)});
        mesh_ids.give_back(id, 1);
    } else {
        commands_.emplace_back(command::RemoveMaterial{MaterialId(id)});
        material_ids.give_back(id);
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

// The renderer keeps each mesh for its rays, so only the end of a model that has it can show that it is no longer
// wanted. No other mesh can take its address before then.
AssetCache::Held& AssetCache::hold_mesh(const std::shared_ptr<const ClusterMesh>& mesh,
                                        const std::shared_ptr<const void>& owner, bool gradually) {
    const Key key(mesh.get(), mesh_kind);
    if (const auto known = held_.find(key); known != held_.end()) {
        known->second.owner = owner;
        return known->second;
    }
    Held& held = held_[key] = {.id = mesh_ids.take(1), .owner = owner};
    idle_.emplace(key, &held);
    commands_.emplace_back(command::AddMesh{MeshId(held.id), mesh, gradually});
    return held;
}

AssetCache::Held& AssetCache::hold_material(const Key& key, const std::shared_ptr<const void>& owner,
                                            const std::shared_ptr<const MaterialData>& data, bool gradually,
                                            Conversion conversion) {
    if (Held* known = find(key)) return *known;
    Held& held = held_[key] = {.id = material_ids.take(), .owner = owner, .sent = data, .conversion = conversion};
    idle_.emplace(key, &held);
    commands_.emplace_back(command::AddMaterial{MaterialId(held.id), held.converted(data), gradually});
    return held;
}

/// For each part, that of its mesh and then that of its material.
std::vector<AssetCache::Key> AssetCache::keys_of(const FrozenMeshRenderer& frozen) {
    const MeshRenderer& mesh_renderer = frozen.source;
    std::vector<Key> keys;
    for (const ModelPart& part : frozen.flat->parts) {
        keys.emplace_back(part.mesh.get(), mesh_kind);
        const uint slot = frozen.flat->material_of(part, mesh_renderer.variant);
        if (const auto own = mesh_renderer.by_material.find(slot); own != mesh_renderer.by_material.end()) {
            const auto place = std::distance(mesh_renderer.by_material.begin(), own) + (mesh_renderer.material ? 1 : 0);
            keys.emplace_back(own->second.get(), frozen.kinds[place]);
        } else if (mesh_renderer.material) {
            keys.emplace_back(mesh_renderer.material.get(), frozen.kinds.front());
        } else {
            keys.emplace_back(frozen.flat->materials[slot].get(), fixed_kind);
        }
    }
    return keys;
}

AssetCache::Entry& AssetCache::acquire(const FrozenMeshRenderer& mesh_renderer) {
    Entry& entry = *resolved_.try_emplace(mesh_renderer).first;
    Resolved& resolved = entry.second;
    if (resolved.users++ > 0) return entry;

    const std::vector<Key> keys = keys_of(mesh_renderer);
    for (const ModelPart& part : mesh_renderer.flat->parts) {
        const Key& key = keys[resolved.parts.size() * 2 + 1];
        const uint slot = mesh_renderer.flat->material_of(part, mesh_renderer.source.variant);
        const std::shared_ptr<const MaterialData>& own = mesh_renderer.flat->materials[slot];
        const std::shared_ptr<const MaterialAsset>& replacement = mesh_renderer.source.override_of(slot);
        const Held& material = replacement ? hold_material(key, replacement, replacement->current(), false)
                                           : hold_material(key, own, own, false);
        resolved.parts.push_back({MeshId(hold_mesh(part.mesh, mesh_renderer.flat, false).id), MaterialId(material.id)});
        if (part.deforms) ++resolved.deforming_parts;
    }
    for (const Key& key : keys) use(key);
    return entry;
}

void AssetCache::release(Entry& entry) {
    if (--entry.second.users > 0) return;
    for (const Key& key : keys_of(entry.first)) stop_using(key);
    resolved_.erase(resolved_.find(entry.first));
}

MaterialId AssetCache::acquire_converted(const std::shared_ptr<const MaterialAsset>& material, Conversion conversion) {
    const Key key(material.get(), reinterpret_cast<std::uintptr_t>(conversion));
    const uint id = hold_material(key, material, material->current(), false, conversion).id;
    use(key);
    return MaterialId(id);
}

void AssetCache::release_converted(const MaterialAsset& material, Conversion conversion) {
    stop_using({&material, reinterpret_cast<std::uintptr_t>(conversion)});
}

void AssetCache::use(const Key& key) {
    if (held_.at(key).users++ == 0) idle_.erase(key);
}

void AssetCache::stop_using(const Key& key) {
    if (Held& held = held_.at(key); --held.users == 0) idle_.emplace(key, &held);
}

void AssetCache::preload(const std::shared_ptr<const FlatModel>& flat) {
    for (const ModelPart& part : flat->parts) hold_mesh(part.mesh, flat, true);
    for (const auto& material : flat->materials) hold_material({material.get(), fixed_kind}, material, material, true);
}

void AssetCache::refresh(const Key& key, Held& held) {
    if (key.second >= fixed_kind) return;
    const auto asset = std::static_pointer_cast<const MaterialAsset>(held.owner.lock());
    if (!asset) return;
    // One of another kind gets an id of its own, when its instances are given it.
    const std::shared_ptr<const MaterialData> data = asset->current();
    if (data == held.sent.lock() || (held.conversion == nullptr && kind_of(*data) != key.second)) return;
    held.sent = data;
    commands_.emplace_back(command::UpdateMaterial{MaterialId(held.id), held.converted(data)});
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

/// Each reload of a graph leaves a kind behind that will hardly be used again.
bool AssetCache::is_outdated(const Key& key, const Held& held) {
    if (key.second >= fixed_kind || held.conversion != nullptr) return held.owner.expired();
    const auto asset = std::static_pointer_cast<const MaterialAsset>(held.owner.lock());
    if (!asset) return true;
    // An editor's history holds a painted material for each stroke. The renderer can paint any of them again.
    const std::shared_ptr<const MaterialData> data = asset->current();
    return kind_of(*data) != key.second || std::ranges::any_of(all_slots(*data), [](const TextureSlot* slot) {
               return as_painted(slot->texture) != nullptr;
           });
}

void AssetCache::sweep() {
    constexpr std::size_t most_kept = 128;  // looked at in one call
    auto entry = idle_.lower_bound(sweep_from_);
    for (std::size_t kept = 0; kept < std::min(most_kept, idle_.size());) {
        if (entry == idle_.end()) entry = idle_.begin();
        const auto [key, held] = *entry++;
        if (is_outdated(key, *held)) {
            drop(key);
        } else {
            ++kept;
        }
    }
    sweep_from_ = entry == idle_.end() ? Key{} : entry->first;
}

}  // namespace oriel::scene
