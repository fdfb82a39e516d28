#include "render/frame/renderer_state.h"

namespace oriel {

void RendererState::apply(std::span<const Command> commands, bool may_defer) {
    const auto apply_one = [&](const Command& command) {
        ++epoch;
        if (!std::holds_alternative<command::BeginStep>(command)) irradiance().outdate();
        scene.apply(command);
        lighting.apply(command);
        if (const auto* gone = std::get_if<command::RemoveWorld>(&command))
            caches.tell(&Persistent::forget, gone->world);
    };
    for (const Command& command : commands) {
        if (!environments.hold(command, may_defer)) apply_one(command);
    }
    environments.release(!may_defer, apply_one);
    lighting.drop_unused_maps();
}

}  // namespace oriel
