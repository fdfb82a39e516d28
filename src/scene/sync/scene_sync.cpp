#include "scene/sync/scene_sync.h"

#include <unordered_map>
#include <utility>

#include "base/parallel.h"
#include "scene/assets/graph_asset.h"

namespace oriel::scene {
namespace {

/// One of the distinct worlds of a call.
struct Visit {
    std::shared_ptr<World> world;
    Extractor* extractor = nullptr;
    Box bounds;
    std::uint64_t revision = 0;
};

void send_changes(std::span<Visit> visits) {
    std::vector<Extractor::Changes> changes(visits.size());
    parallel_for(visits.size(), [&](std::size_t index) {
        const std::scoped_lock lock(visits[index].world->mutex);
        changes[index] = visits[index].extractor->gather_changes(*visits[index].world);
    });
    for (std::size_t index = 0; index < visits.size(); ++index) {
        Visit& visit = visits[index];
        const std::scoped_lock lock(visit.world->mutex);
        visit.revision = changes[index].revision;
        visit.extractor->send_changes(*visit.world, std::move(changes[index]));
    }
}

/// Streams for those views that show the visited world.
void stream(const Visit& visit, std::span<const std::shared_ptr<World>> worlds, StreamingStep& streaming) {
    std::vector<StreamingView> own;
    for (std::size_t index = 0; !visit.world->landform_holders().empty() && index < worlds.size(); ++index) {
        if (worlds[index] == visit.world) own.push_back(streaming.views[index]);
    }
    if (!own.empty() && own.front().view.cut != 0) {
        for (const ViewProxy& view : visit.extractor->capture_views()) own.push_back({view});
    }
    StreamingStep step{std::move(own), streaming.waits, streaming.budget_bytes, streaming.pending};
    visit.extractor->stream(*visit.world, step);
    streaming.budget_bytes = step.budget_bytes;
    streaming.pending = step.pending;
}

}  // namespace

std::vector<SceneSync::Sent> SceneSync::send(std::span<const std::shared_ptr<World>> worlds, Motion motion,
                                             StreamingStep* streaming, bool may_defer) {
    motion_ = {};
    if (motion == Motion::last_frame) poll_graphs();
    const auto graphs = hold_graphs();
    std::vector<Visit> visits;
    std::unordered_map<const World*, std::size_t> visit_of;
    for (const std::shared_ptr<World>& world : worlds) {
        if (visit_of.try_emplace(world.get(), visits.size()).second) visits.push_back({.world = world});
    }
    parallel_for(visits.size(), [&](std::size_t index) {
        World& world = *visits[index].world;
        const std::scoped_lock lock(world.mutex);
        if (motion != Motion::last_frame) world.rank_objects();
        world.settle();
        world.check_reach();
        visits[index].bounds = world.bounds(motion != Motion::last_frame);
    });

    for (auto entry = extractors_.begin(); entry != extractors_.end();) {
        if (!entry->first.expired()) {
            ++entry;
            continue;
        }
        entry->second.remove();
        world_ids_.give_back(entry->second.id());
        entry = extractors_.erase(entry);
    }
    const std::size_t sent_before = channel_.commands.size();
    channel_.assets.refresh();
    if (channel_.commands.size() > sent_before) {
        for (auto& [world, extractor] : extractors_) extractor.outdate_captures();
    }
    if (worlds.empty()) {
        channel_.assets.sweep();
        return {};
    }

    // A still without motion leaves the step open, so that a screenshot takes nothing from the next real-time frame.
    if (std::exchange(step_is_over_, motion != Motion::nothing)) channel_.commands.emplace_back(command::BeginStep{});
    for (Visit& visit : visits) {
        const std::scoped_lock lock(visit.world->mutex);
        auto found = extractors_.find(visit.world);
        if (found == extractors_.end()) {
            found = extractors_.try_emplace(visit.world, *visit.world, world_ids_.take(), channel_).first;
        }
        visit.extractor = &found->second;
    }
    channel_.gate.begin(may_defer);
    send_changes(visits);
    for (const Visit& visit : visits) {
        const std::scoped_lock lock(visit.world->mutex);
        visit.extractor->send_trails(*visit.world, motion != Motion::last_frame);
        if (motion != Motion::last_frame) visit.extractor->refresh_captures();
        if (streaming != nullptr) stream(visit, worlds, *streaming);
        if (motion == Motion::marks) visit.extractor->describe_motion(*visit.world, motion_);
    }
    if (motion == Motion::marks) std::ranges::move(motion_.commands_for({}), std::back_inserter(channel_.commands));
    channel_.assets.sweep();
    channel_.moves.trim();
    channel_.poses.trim();

    std::vector<Sent> result;
    result.reserve(worlds.size());
    for (const std::shared_ptr<World>& world : worlds) {
        const Visit& visit = visits[visit_of.at(world.get())];
        result.push_back({visit.extractor->id(), visit.bounds, visit.revision, world->previous().bounds});
    }
    return result;
}

std::vector<Command> SceneSync::take_commands() {
    return std::exchange(channel_.commands, {});
}

}  // namespace oriel::scene
