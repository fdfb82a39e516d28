#pragma once

#include <map>
#include <tuple>
#include <utility>

#include "gpu/resources.h"
#include "proxy/commands.h"

namespace oriel {

/// The components of every world that have no store of their own, such as fog volumes, waters, emitters and overlays.
class EffectStore {
public:
    struct Held : command::SetComponent {
        gpu::SharedImage image;  // of the proxy's texture; null if it has none
    };
    /// Sorted by order, then by entity, then by slot.
    using List = std::map<std::tuple<std::uint64_t, uint, uint>, Held>;

    /// Ignores the commands that are not about these components. `image` is that of the command's texture.
    void apply(const Command& command, gpu::SharedImage image) {
        if (const auto* removal = std::get_if<command::RemoveWorld>(&command)) worlds_.erase(removal->world);
        if (const auto* gone = std::get_if<command::RemoveComponent>(&command)) {
            worlds_[gone->world].remove(gone->entity, gone->slot);
        }
        const auto* set = std::get_if<command::SetComponent>(&command);
        if (set == nullptr) return;
        World& world = worlds_[set->world];
        world.remove(set->entity, set->slot);
        world.orders[{set->entity, set->slot}] = set->order;
        world.list[{set->order, set->entity, set->slot}] = {*set, std::move(image)};
    }

    const List& of(WorldId world) const {
        static const List none;
        const auto found = worlds_.find(world);
        return found == worlds_.end() ? none : found->second.list;
    }

private:
    struct World {
        List list;
        std::map<std::pair<uint, uint>, std::uint64_t> orders;  // by entity and slot

        void remove(uint entity, uint slot) {
            if (const auto order = orders.extract({entity, slot})) list.erase({order.mapped(), entity, slot});
        }
    };

    std::map<WorldId, World> worlds_;
};

}  // namespace oriel
