#include "render/post/history.h"

namespace oriel {
namespace {

// For how many frames a view that is not drawn keeps each part.
constexpr std::uint64_t taa_patience = 8;
constexpr std::uint64_t exposure_patience = 256;

}  // namespace

void PostHistories::begin_frame(std::span<const ViewGroup> groups) {
    if (groups.empty()) return;
    // A view's memory is lent again every second frame in which it is drawn.
    if (++frame_ % (2 * taa_patience) == 0) memory_.trim();
    std::erase_if(entries_, [&](const auto& entry) { return frame_ - entry.second.frame > exposure_patience; });
    for (auto& [key, entry] : entries_) {
        if (frame_ - entry.frame > taa_patience) entry.history.taa.reset();
    }
    for (const ViewGroup& group : groups) {
        for (size_t index = 0; index < group.keys.size(); ++index) {
            const ViewKey& key = group.keys[index];
            const auto found = entries_.find({key.named, key.id});
            if (found == entries_.end()) continue;
            std::optional<TaaHistory>& taa = found->second.history.taa;
            if (taa && taa->view.size != group.views[index].size) taa.reset();
            if (group.extras[index]->camera_cut || found->second.world != key.world) entries_.erase(found);
        }
    }
}

const PostHistory& PostHistories::of(const ViewKey& key) const {
    static const PostHistory none;
    const auto found = entries_.find({key.named, key.id});
    return found == entries_.end() ? none : found->second.history;
}

void PostHistories::remember(const ViewKey& key, PostHistory history) {
    if (history.exposure || history.taa) {
        entries_[{key.named, key.id}] = {key.world, std::move(history), frame_};
    } else {
        entries_.erase({key.named, key.id});
    }
}

void PostHistories::forget(WorldId world) {
    std::erase_if(entries_, [&](const auto& entry) { return entry.second.world == world; });
}

}  // namespace oriel
