#include "scene/world/mesh_renderer.h"

#include <algorithm>

#include "asset/material_graph/material_graph.h"

namespace oriel::scene {
namespace {

std::vector<const void*> assets_of(const Look& look) {
    std::vector<const void*> assets = {look.model.get()};
    for (const MaterialAsset* material : look.replacements()) assets.push_back(material);
    return assets;
}

/// Whether its values, and not only its kind, decide the shadow that it casts.
bool shapes_shadow(const MaterialAsset* asset) {
    const std::shared_ptr<const MaterialData> material = asset->current();
    return material->alpha_masked || is_translucent(*material) || (material->graph && material->graph->max_offset > 0);
}

}  // namespace

std::vector<const MaterialAsset*> Look::replacements() const {
    std::vector<const MaterialAsset*> materials;
    if (material) materials.push_back(material.get());
    for (const auto& [slot, own] : by_material) materials.push_back(own.get());
    return materials;
}

FixedLook::FixedLook(Look source) : look(std::move(source)), flat(look.model->flat) {
    for (const MaterialAsset* asset : look.replacements()) {
        const std::shared_ptr<const MaterialData> material = asset->current();
        kinds.push_back(kind_of(*material));
        if (!material->graph) continue;
        max_offset = std::max(max_offset, material->graph->max_offset);
        graph_shapes_it |= shapes_shadow(asset);
        shape_moves |= material->graph->shape_moves;
    }
}

Looks::Membership Looks::join(const Look& look, uint entity) {
    const auto [found, is_new] = by_look_.try_emplace(look);
    uint& index = found->second;
    if (is_new) {
        index = indices_.take();
        if (index >= entries_.size()) entries_.resize(index + std::size_t{1});
        entries_[index] = std::make_unique<Entry>(FixedLook(look));
        if (look.model->flat->rig.clip_count() > 0) with_clips_.insert(index);
        if (entries_[index]->fixed.shape_moves) with_moving_shapes_.insert(index);
        for (const void* asset : assets_of(look)) by_asset_.emplace(asset, index);
    }
    std::vector<uint>& users = entries_[index]->users;
    users.push_back(entity);
    return {index, uint(users.size() - 1)};
}

std::optional<uint> Looks::leave(Membership membership) {
    std::vector<uint>& users = entries_[membership.look]->users;
    users[membership.place] = users.back();
    users.pop_back();
    if (membership.place < users.size()) return users[membership.place];
    if (users.empty()) {
        const Look& look = entries_[membership.look]->fixed.look;
        for (const void* asset : assets_of(look)) by_asset_.erase({asset, membership.look});
        by_look_.erase(look);
        with_clips_.erase(membership.look);
        with_moving_shapes_.erase(membership.look);
        entries_[membership.look].reset();
        indices_.give_back(membership.look);
    }
    return std::nullopt;
}

Looks::Updates Looks::refresh() {
    Updates changed;
    const auto look_again = [&](uint index) {
        FixedLook now(entries_[index]->fixed.look);
        if (now == entries_[index]->fixed) {
            if (std::ranges::any_of(now.look.replacements(), shapes_shadow)) changed.reshaded.push_back(index);
            return;
        }
        with_moving_shapes_.erase(index);
        if (now.shape_moves) with_moving_shapes_.insert(index);
        entries_[index]->fixed = std::move(now);
        changed.remade.push_back(index);
    };
    const std::optional<std::vector<const void*>> updated = updates_.take();
    if (!updated) {
        for (const auto& [look, index] : by_look_) look_again(index);
        return changed;
    }
    for (const void* asset : *updated) {
        for (auto use = by_asset_.lower_bound({asset, 0}); use != by_asset_.end() && use->first == asset; ++use) {
            look_again(use->second);
        }
    }
    return changed;
}

}  // namespace oriel::scene
