#include "render/frame/renderer_state.h"

namespace oriel {

void RendererState::apply(std::span<const Command> commands) {
    epoch += commands.size();
    for (const Command& command : commands) {
        if (!std::holds_alternative<command::BeginStep>(command)) irradiance().outdate();
        scene.apply(command);
        lighting.apply(command);
        if (const auto* gone = std::get_if<command::RemoveWorld>(&command))
            caches.tell(&Persistent::forget, gone->world);
    }
    lighting.drop_unused_maps();
}

}  // namespace oriel
