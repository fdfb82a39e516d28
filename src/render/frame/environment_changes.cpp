#include "render/frame/environment_changes.h"

#include "base/background.h"
#include "gpu/compile_queue.h"

namespace oriel {

std::shared_ptr<EnvironmentChanges::Load> EnvironmentChanges::load_for(const std::shared_ptr<const ImageData>& image) {
    for (const auto& [world, change] : changes_) {
        if (change.set.environment.image == image) return change.load;
    }
    auto load = std::make_shared<Load>(std::async(std::launch::deferred, [image] { return prefilter_maps(*image); }));
    if (!worker_) worker_.emplace("oriel prefilter", true);
    // The load itself may come to hold images, which only the render thread may drop.
    worker_->push([prefiltering = load->prefiltering, wanted = std::weak_ptr(load)] {
        run_loops_in_background();
        if (!wanted.expired()) prefiltering.wait();
    });
    return load;
}

bool EnvironmentChanges::hold(const Command& command, bool may_defer) {
    if (const auto* removal = std::get_if<command::RemoveWorld>(&command)) changes_.erase(removal->world);
    const auto* set = std::get_if<command::SetWorld>(&command);
    if (set == nullptr) return false;
    const auto found = changes_.find(set->world);
    if (found != changes_.end() && found->second.set.environment.image == set->environment.image) {
        found->second = {*set, found->second.load};
    } else if (!may_defer || !lighting_.can_wait_for(*set)) {
        changes_.erase(set->world);
        return false;
    } else if (found != changes_.end()) {
        found->second.next = *set;
    } else {
        changes_.emplace(set->world, Change{*set, load_for(set->environment.image)});
    }
    return true;
}

bool EnvironmentChanges::advance(Load& load, bool waits) {
    if (!load.maps) {
        if (!waits && !gpu::is_done(load.prefiltering)) return false;
        load.maps = std::make_shared<const EnvironmentMaps>(upload_maps(load.prefiltering.get(), device_, uploader_));
        load.uploads = uploader_.gradual_count();
    }
    if (!waits) return uploader_.gradual_done() >= load.uploads;
    load.maps->finish_uploads(uploader_);
    return true;
}

void EnvironmentChanges::release(bool waits, const std::function<void(const Command&)>& apply) {
    std::vector<command::SetWorld> successors;
    for (auto entry = changes_.begin(); entry != changes_.end();) {
        Change& change = entry->second;
        const bool is_superseded = waits && change.next;
        if (!is_superseded) {
            if (!advance(*change.load, waits)) {
                ++entry;
                continue;
            }
            lighting_.add_maps(change.set.environment.image, change.load->maps);
            apply(change.set);
        }
        if (change.next) successors.push_back(std::move(*change.next));
        entry = changes_.erase(entry);
    }
    for (const Command successor : successors) {
        if (!hold(successor, !waits)) apply(successor);
    }
    uploader_.flush();
}

}  // namespace oriel
