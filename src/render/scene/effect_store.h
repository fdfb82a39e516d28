#pragma once

#include <map>

#include "gpu/resources.h"
#include "proxy/commands.h"

namespace oriel {

/// The fog volumes, waters and emitters of every world.
class EffectStore {
public:
    struct Held : command::SetEffects {
        gpu::SharedImage particle_image;
    };
    /// By order, and then by entity.
    using List = std::map<std::pair<std::uint64_t, uint>, Held>;

    /// Ignores the commands that are not about these. `particle_image` is that of the command's texture.
    void apply(const Command& command, gpu::SharedImage particle_image) {
        if (const auto* removal = std::get_if<command::RemoveWorld>(&command)) worlds_.erase(removal->world);
        const auto* set = std::get_if<command::SetEffects>(&command);
        if (set == nullptr) return;
        World& world = worlds_[set->world];
        if (const auto earlier = world.orders.extract(set->entity)) world.list.erase({earlier.mapped(), set->entity});
        if (!set->effects) return;
        world.orders[set->entity] = set->order;
        world.list[{set->order, set->entity}] = {*set, std::move(particle_image)};
    }

    const Held& at(WorldId world, uint entity) const {
        const World& own = worlds_.at(world);
        return own.list.at({own.orders.at(entity), entity});
    }

    const List& of(WorldId world) const {
        static const List none;
        const auto found = worlds_.find(world);
        return found == worlds_.end() ? none : found->second.list;
    }

private:
    struct World {
        List list;
        std::map<uint, std::uint64_t> orders;  // by entity
    };

    std::map<WorldId, World> worlds_;
};

}  // namespace oriel
