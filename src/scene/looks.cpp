#include "scene/looks.h"

namespace oriel::scene {
namespace {

std::vector<const void*> assets_of(const Look& look) {
    std::vector<const void*> assets = {look.model.get()};
    if (look.material) assets.push_back(look.material.get());
    for (const auto& [slot, material] : look.by_material) assets.push_back(material.get());
    return assets;
}

}  // namespace

FixedLook::FixedLook(Look source) : look(std::move(source)), flat(look.model->flat) {
    if (look.material) kinds.push_back(kind_of(*look.material->current()));
    for (const auto& [slot, material] : look.by_material) kinds.push_back(kind_of(*material->current()));
}

Looks::Membership Looks::join(const Look& look, uint entity) {
    const auto [found, is_new] = by_look_.try_emplace(look);
    uint& index = found->second;
    if (is_new) {
        index = indices_.take();
        if (index >= entries_.size()) entries_.resize(index + std::size_t{1});
        entries_[index] = std::make_unique<Entry>(FixedLook(look));
        if (look.model->flat->rig.clip_count() > 0) with_clips_.insert(index);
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
        entries_[membership.look].reset();
        indices_.give_back(membership.look);
    }
    return std::nullopt;
}

std::vector<uint> Looks::refresh() {
    std::vector<uint> changed;
    const auto look_again = [&](uint index) {
        FixedLook now(entries_[index]->fixed.look);
        if (now == entries_[index]->fixed) return;
        entries_[index]->fixed = std::move(now);
        changed.push_back(index);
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
