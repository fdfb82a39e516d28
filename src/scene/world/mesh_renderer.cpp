#include "scene/world/mesh_renderer.h"

#include <algorithm>

#include "asset/material_graph/material_graph.h"

namespace oriel::scene {
namespace {

std::vector<const void*> assets_of(const MeshRenderer& mesh_renderer) {
    std::vector<const void*> assets = {mesh_renderer.model.get()};
    for (const MaterialAsset* material : mesh_renderer.replacements()) assets.push_back(material);
    return assets;
}

/// Whether its values, and not only its kind, decide the shadow that it casts.
bool shapes_shadow(const MaterialAsset* asset) {
    const std::shared_ptr<const MaterialData> material = asset->current();
    return material->alpha_masked || is_translucent(*material) || (material->graph && material->graph->max_offset > 0);
}

}  // namespace

std::vector<const MaterialAsset*> MeshRenderer::replacements() const {
    std::vector<const MaterialAsset*> materials;
    if (material) materials.push_back(material.get());
    for (const auto& [slot, own] : by_material) materials.push_back(own.get());
    return materials;
}

bool MeshRenderer::is_overridden(uint slot) const {
    if (!overrides || !by_material.contains(slot)) return false;
    const auto found = overrides->changed.find(slot);
    return found != overrides->changed.end() && found->second == by_material.at(slot);
}

void MeshRenderer::apply_overrides() {
    if (!overrides) return;
    for (const auto& [slot, changed] : overrides->changed) {
        if (is_overridden(slot)) by_material.erase(slot);
        if (!material) by_material.try_emplace(slot, changed);
    }
}

FrozenMeshRenderer::FrozenMeshRenderer(MeshRenderer mesh_renderer, bool is_z_up)
    : source(std::move(mesh_renderer)), flat(is_z_up ? with_z_up(source.model->flat) : source.model->flat) {
    for (const MaterialAsset* asset : source.replacements()) {
        const std::shared_ptr<const MaterialData> material = asset->current();
        kinds.push_back(kind_of(*material));
        if (!material->graph) continue;
        max_offset = std::max(max_offset, material->graph->max_offset);
        graph_shapes_it |= shapes_shadow(asset);
        shape_moves |= material->graph->shape_moves;
    }
}

MeshRendererTable::Membership MeshRendererTable::join(const MeshRenderer& mesh_renderer, uint entity) {
    const auto [found, is_new] = indices_by_value_.try_emplace(mesh_renderer);
    uint& index = found->second;
    if (is_new) {
        index = indices_.take();
        if (index >= entries_.size()) entries_.resize(index + std::size_t{1});
        entries_[index] = std::make_unique<Entry>(FrozenMeshRenderer(mesh_renderer, is_z_up));
        if (mesh_renderer.model->flat->rig.clip_count() > 0) with_clips_.insert(index);
        if (entries_[index]->frozen.shape_moves) with_moving_shapes_.insert(index);
        for (const void* asset : assets_of(mesh_renderer)) by_asset_.emplace(asset, index);
    }
    std::vector<uint>& users = entries_[index]->users;
    users.push_back(entity);
    return {index, uint(users.size() - 1)};
}

std::optional<uint> MeshRendererTable::leave(Membership membership) {
    std::vector<uint>& users = entries_[membership.index]->users;
    users[membership.place] = users.back();
    users.pop_back();
    if (membership.place < users.size()) return users[membership.place];
    if (users.empty()) {
        const MeshRenderer& mesh_renderer = entries_[membership.index]->frozen.source;
        for (const void* asset : assets_of(mesh_renderer)) by_asset_.erase({asset, membership.index});
        indices_by_value_.erase(mesh_renderer);
        with_clips_.erase(membership.index);
        with_moving_shapes_.erase(membership.index);
        entries_[membership.index].reset();
        indices_.give_back(membership.index);
    }
    return std::nullopt;
}

MeshRendererTable::Updates MeshRendererTable::refresh() {
    Updates changed;
    const auto refreeze = [&](uint index) {
        FrozenMeshRenderer now(entries_[index]->frozen.source, is_z_up);
        if (now == entries_[index]->frozen) {
            if (std::ranges::any_of(now.source.replacements(), shapes_shadow)) changed.reshaded.push_back(index);
            return;
        }
        with_moving_shapes_.erase(index);
        if (now.shape_moves) with_moving_shapes_.insert(index);
        entries_[index]->frozen = std::move(now);
        changed.remade.push_back(index);
    };
    const std::optional<std::vector<const void*>> updated = updates_.take();
    if (!updated) {
        for (const auto& [mesh_renderer, index] : indices_by_value_) refreeze(index);
        return changed;
    }
    for (const void* asset : *updated) {
        for (auto use = by_asset_.lower_bound({asset, 0}); use != by_asset_.end() && use->first == asset; ++use) {
            refreeze(use->second);
        }
    }
    return changed;
}

}  // namespace oriel::scene
