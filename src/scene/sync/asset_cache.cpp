#include "scene/sync/asset_cache.h"

namespace oriel::scene {
namespace {

/// A texture that fills a decal just once must not show its far edge along the near one.
TextureSlot for_decal(TextureSlot slot) {
    if (slot.transform == mat3x2(1)) slot.sampler.wrap_u = slot.sampler.wrap_v = Wrap::clamp;
    return slot;
}

/// What a decal shows of a material. It is always of one kind: masked, if only at 0. A graph is magenta.
std::shared_ptr<const MaterialData> for_decal(const MaterialData& material) {
    return std::make_shared<const MaterialData>(
        MaterialData{.base_color = material.graph ? vec4(1, 0, 1, 1) : material.base_color,
                     .roughness = material.roughness,
                     .normal_scale = material.normal_scale,
                     .alpha_masked = true,
                     .alpha_cutoff = material.alpha_masked ? material.alpha_cutoff : 0,
                     .base_color_texture = for_decal(material.base_color_texture),
                     .metallic_roughness_texture = for_decal(material.metallic_roughness_texture),
                     .normal_texture = for_decal(material.normal_texture)});
}

}  // namespace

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
    Held& held = held_[key] = {.id = material_ids.take(), .owner = owner, .sent = data};
    idle_.emplace(key, &held);
    commands_.emplace_back(
        command::AddMaterial{MaterialId(held.id), key.second == decal_kind ? for_decal(*data) : data, gradually});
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
        resolved.parts.push_back({MeshId(hold_mesh(part.mesh, part.mesh, false).id), MaterialId(material.id)});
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

MaterialId AssetCache::acquire_for_decal(const std::shared_ptr<const MaterialAsset>& material) {
    const Key key(material.get(), decal_kind);
    const uint id = hold_material(key, material, material->current(), false).id;
    use(key);
    return MaterialId(id);
}

void AssetCache::release_from_decal(const MaterialAsset& material) {
    stop_using({&material, decal_kind});
}

void AssetCache::use(const Key& key) {
    if (held_.at(key).users++ == 0) idle_.erase(key);
}

void AssetCache::stop_using(const Key& key) {
    if (Held& held = held_.at(key); --held.users == 0) idle_.emplace(key, &held);
}

void AssetCache::preload(const std::shared_ptr<const FlatModel>& flat) {
    // The upload itself holds each mesh, so only the model's end can show that it is no longer wanted.
    for (const ModelPart& part : flat->parts) hold_mesh(part.mesh, flat, true);
    for (const auto& material : flat->materials) hold_material({material.get(), fixed_kind}, material, material, true);
}

void AssetCache::refresh(const Key& key, Held& held) {
    if (key.second >= fixed_kind) return;
    const auto asset = std::static_pointer_cast<const MaterialAsset>(held.owner.lock());
    if (!asset) return;
    // One of another kind gets an id of its own, when its instances are given it.
    const std::shared_ptr<const MaterialData> data = asset->current();
    const bool on_decal = key.second == decal_kind;
    if (data == held.sent.lock() || (!on_decal && kind_of(*data) != key.second)) return;
    held.sent = data;
    commands_.emplace_back(command::UpdateMaterial{MaterialId(held.id), on_decal ? for_decal(*data) : data});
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
    if (key.second >= decal_kind) return held.owner.expired();
    const auto asset = std::static_pointer_cast<const MaterialAsset>(held.owner.lock());
    return !asset || kind_of(*asset->current()) != key.second;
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
