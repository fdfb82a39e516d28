#include "scene/looks.h"

#include <utility>

namespace oriel::scene {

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
        by_look_.erase(entries_[membership.look]->fixed.look);
        with_clips_.erase(membership.look);
        entries_[membership.look].reset();
        indices_.give_back(membership.look);
    }
    return std::nullopt;
}

std::vector<uint> Looks::refresh() {
    std::vector<uint> changed;
    const std::uint64_t updates = asset_updates();
    if (std::exchange(updates_seen_, updates) == updates) return changed;
    for (const auto& [look, index] : by_look_) {
        FixedLook now(look);
        if (now == entries_[index]->fixed) continue;
        entries_[index]->fixed = std::move(now);
        changed.push_back(index);
    }
    return changed;
}

}  // namespace oriel::scene
