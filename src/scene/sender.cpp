#include "scene/sender.h"

#include <utility>

#include "scene/graph_asset.h"

namespace oriel::scene {

std::vector<Sender::Sent> Sender::send(std::span<const std::shared_ptr<World>> worlds, Motion motion,
                                       StreamingStep* streaming) {
    if (motion == Motion::last_frame) poll_graphs();
    const auto graphs = hold_graphs();
    std::map<const World*, Sent> sent;
    std::vector<std::shared_ptr<World>> distinct;
    for (const std::shared_ptr<World>& world : worlds) {
        if (!sent.try_emplace(world.get()).second) continue;
        distinct.push_back(world);
        const std::scoped_lock lock(world->mutex);
        world->settle();
        world->check_reach();
    }

    for (auto entry = mirrors_.begin(); entry != mirrors_.end();) {
        if (!entry->first.expired()) {
            ++entry;
            continue;
        }
        entry->second.remove();
        world_ids_.give_back(entry->second.id());
        entry = mirrors_.erase(entry);
    }
    channel_.assets.refresh();
    if (worlds.empty()) {
        channel_.assets.sweep();
        return {};
    }

    // A still without motion leaves the step open, so that a screenshot takes nothing from the next real-time frame.
    if (std::exchange(step_is_over_, motion != Motion::nothing)) channel_.commands.emplace_back(command::BeginStep{});
    for (const std::shared_ptr<World>& world : distinct) {
        const std::scoped_lock lock(world->mutex);
        auto found = mirrors_.find(world);
        if (found == mirrors_.end()) found = mirrors_.try_emplace(world, *world, world_ids_.take(), channel_).first;
        Mirror& mirror = found->second;
        sent[world.get()] = {mirror.id(), world->bounds(motion != Motion::last_frame), mirror.send_changes(*world)};
        if (streaming != nullptr) {
            std::vector<ViewProxy> own;
            for (std::size_t index = 0; !world->landform_holders().empty() && index < worlds.size(); ++index) {
                if (worlds[index] == world) own.push_back(streaming->views[index]);
            }
            StreamingStep step = *streaming;
            step.views = own;
            mirror.stream(*world, step);
            streaming->budget_bytes = step.budget_bytes;
            streaming->pending = step.pending;
        }
        if (motion == Motion::marks) mirror.send_marked(*world, true);
    }
    if (motion == Motion::marks) {
        channel_.commands.emplace_back(command::BeginStep{});
        for (const std::shared_ptr<World>& world : distinct) mirrors_.at(world).send_marked(*world, false);
    }
    channel_.assets.sweep();
    channel_.moves.trim();
    channel_.poses.trim();

    std::vector<Sent> result;
    for (const std::shared_ptr<World>& world : worlds) result.push_back(sent[world.get()]);
    return result;
}

std::vector<Command> Sender::take_commands() {
    return std::exchange(channel_.commands, {});
}

}  // namespace oriel::scene
