#include "engine/frame/chosen_objects.h"

#include <algorithm>
#include <set>

#include "engine/internals.h"

namespace oriel::inline v1 {
namespace {

using WorldIds = std::map<const scene::World*, WorldId>;

/// See UserPass::chosen_objects.
std::vector<uvec3> object_runs(std::vector<Entity> left, const WorldIds& worlds) {
    std::vector<uvec3> runs;
    std::set<Entity> seen;
    while (!left.empty()) {
        const Entity entity = std::move(left.back());
        left.pop_back();
        const auto world = worlds.find(Internals::world_if_alive(entity));
        if (world == worlds.end() || !seen.insert(entity).second) continue;
        const scene::Node& node = (*world->first)[Internals::index(entity)];
        if (node.id_count > 0) runs.emplace_back(uint(world->second), node.first_id, node.first_id + node.id_count);
        std::ranges::move(entity.children(), std::back_inserter(left));
    }
    std::ranges::sort(runs, {}, [](const uvec3& run) { return std::pair(run.x, run.y); });
    return runs;
}

}  // namespace

void add_chosen_objects(FrameOrder& order, const EntityChoices& choices, std::span<const View> views,
                        std::span<const RendererSync::SentScene> scenes) {
    if (choices.empty()) return;
    WorldIds worlds;
    for (std::size_t index = 0; index < views.size(); ++index) {
        worlds[&Internals::state(views[index].scene)->world] = scenes[index].world;
    }
    std::map<std::string, std::vector<uvec3>> objects;
    for (const auto& [name, entities] : choices) objects[name] = object_runs(entities, worlds);
    for (ViewStyle& style : order.styles) {
        if (!style.passes) continue;
        auto list = std::make_shared<UserPassList>(*style.passes);
        for (UserPass& pass : list->passes) {
            if (pass.chosen_objects) pass.chosen_objects = objects[pass.name];
        }
        style.passes = std::move(list);
    }
}

}  // namespace oriel::inline v1
