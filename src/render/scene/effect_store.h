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
    /// By entity, an order that follows from the scene alone.
    using List = std::map<uint, Held>;

    /// Ignores the commands that are not about these. `particle_image` is that of the command's texture.
    void apply(const Command& command, gpu::SharedImage particle_image) {
        if (const auto* removal = std::get_if<command::RemoveWorld>(&command)) worlds_.erase(removal->world);
        const auto* set = std::get_if<command::SetEffects>(&command);
        if (set && set->effects) worlds_[set->world][set->entity] = {*set, std::move(particle_image)};
        if (set && !set->effects) worlds_[set->world].erase(set->entity);
    }

    const List& of(WorldId world) const {
        static const List none;
        const auto found = worlds_.find(world);
        return found == worlds_.end() ? none : found->second;
    }

private:
    std::map<WorldId, List> worlds_;
};

}  // namespace oriel
