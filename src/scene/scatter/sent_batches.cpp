#include "scene/scatter/sent_batches.h"

#include <utility>

namespace oriel::scene {

bool SentBatches::follow(const Scatter& scatter, bool is_new, const ScatterOwner& owner) {
    const std::optional<std::vector<const void*>> updated = updates_.take();
    if (std::exchange(owner_, owner) == owner && !is_new && updated && updated->empty()) return false;
    if (genera_.empty() || !genera_.back().fits(scatter)) {
        genera_.emplace_back(channel_, scatter, owner);
        return true;
    }
    if (genera_.back().refresh(scatter, owner) && count_ > 0) disturbed_.push_back(all_);
    return false;
}

std::optional<SentBatches::Batch> SentBatches::add(ScatterBatch batch) {
    if (batch.instances.empty()) return std::nullopt;
    Batch sent{channel_.scatter_ids.take(), &genera_.back()};
    for (const ScatterBatch::Run& run : batch.runs)
        sent.box.add(Box{batch.origin + dvec3(run.low), batch.origin + dvec3(run.high)});
    ++sent.genera->users;
    ++count_;
    all_.add(sent.box);
    if (sent.genera->cast_shadows()) disturbed_.push_back(sent.box);
    channel_.commands.emplace_back(command::AddScatter{
        world_, sent.id, std::make_shared<const ScatterBatch>(std::move(batch)), sent.genera->ids()});
    return sent;
}

void SentBatches::remove(std::optional<Batch>& batch) {
    if (!batch) return;
    channel_.commands.emplace_back(command::RemoveScatter{batch->id});
    channel_.scatter_ids.give_back(batch->id);
    --batch->genera->users;
    if (--count_ == 0) all_ = {};
    if (batch->genera->cast_shadows()) disturbed_.push_back(batch->box);
    batch.reset();
}

void SentBatches::finish(double time, std::vector<Box>& disturbed) {
    genera_.remove_if([&](SentGenera& genera) {
        if (genera.users > 0 || &genera == &genera_.back()) return false;
        genera.remove();
        return true;
    });
    if (std::exchange(time_, time) != time && count_ > 0 && genera_.back().shadows_move()) disturbed.push_back(all_);
    disturbed.insert(disturbed.end(), disturbed_.begin(), disturbed_.end());
    disturbed_.clear();
}

void SentBatches::remove_genera() {
    for (SentGenera& genera : genera_) genera.remove();
    genera_.clear();
}

}  // namespace oriel::scene
