#include "render/core/view_history.h"

namespace oriel {
namespace {

/// A history's memory is lent again every second frame in which its view is drawn, which may be only now and then.
constexpr uint frames_between_trims = 16;

}  // namespace

void ViewHistories::begin_frame(const FrameInfo& frame) {
    if (frame.is_still || frame.groups.empty()) return;
    if (++frames_ % frames_between_trims == 0) memory_.trim();
    std::map<std::pair<bool, std::uint64_t>, std::pair<const ViewGroup*, std::size_t>> drawn;
    for (const ViewGroup* group : frame.groups) {
        for (std::size_t index = 0; index < group->keys.size(); ++index) {
            drawn[{group->keys[index].named, group->keys[index].id}] = {group, index};
        }
    }
    std::erase_if(entries_, [&](const auto& held) {
        const auto& [key, entry] = held;
        const auto found = drawn.find({key.view.named, key.view.id});
        if (entry.rules.kind != HistoryKind::temporal || found == drawn.end()) return false;
        const auto [group, index] = found->second;
        return group->extras[index]->camera_cut || group->keys[index].world != key.view.world ||
               (entry.rules.ends_at_resize && group->views[index].size != entry.size);
    });
}

void ViewHistories::submitted() {
    for (auto next = pending_.begin(); next != pending_.end();) {
        if (next->second.rules.kind == HistoryKind::cache) {
            entries_.insert_or_assign(next->first, std::move(next->second));
            next = pending_.erase(next);
        } else {
            ++next;
        }
    }
}

void ViewHistories::commit(const FrameInfo& frame) {
    const bool is_real_time = !frame.is_still && !frame.groups.empty();
    for (auto& [key, entry] : pending_) entries_.insert_or_assign(key, std::move(entry));
    for (auto next = entries_.begin(); next != entries_.end();) {
        auto& [key, entry] = *next;
        const bool was_dropped =
            entry.rules.kind == HistoryKind::temporal && continued_.contains(key.view) && !pending_.contains(key);
        if (is_real_time || entry.rules.kind == HistoryKind::cache) ++entry.idle_frames;
        next = was_dropped || entry.idle_frames > entry.rules.idle_frames ? entries_.erase(next) : std::next(next);
    }
    discard();
}

void ViewHistories::discard() {
    pending_.clear();
    continued_.clear();
}

void ViewHistories::forget(WorldId world) {
    std::erase_if(entries_, [&](const auto& entry) { return entry.first.view.world == world; });
}

}  // namespace oriel
