// The components that an entity keeps as their field tables declare them.
#pragma once

#include <memory>

#include "proxy/components/overlay_components.h"
#include "proxy/components/particles.h"
#include "proxy/components/water.h"
#include "proxy/settings/media_settings.h"
#include "proxy/settings/post_settings.h"

namespace oriel {

class Font;
struct Overlays;
struct TextureData;

/// The ids of some elements of a document, or else empty.
struct UiState {
    std::string hovered;
    std::string pressed;
    std::string focused;

    bool operator==(const UiState&) const = default;
};

/// The files that an entity's overlays use, by path.
struct OverlayFiles {
    std::map<std::string, std::shared_ptr<const TextureData>> images;
    std::map<std::string, std::shared_ptr<const Font>> fonts;
};

struct Effects {
    std::optional<FogVolume> fog;
    std::optional<WaterComponent> water;
    std::optional<ParticlesComponent> particles;
    std::optional<PostVolume> post_volume;
    std::optional<BillboardComponent> billboard;
    std::optional<TextComponent> text;
    std::optional<UiComponent> ui;

    std::shared_ptr<const TextureData> particle_texture;
    std::string particle_texture_file;  // that it was loaded from
    UiState ui_state;
    OverlayFiles overlay_files;
    std::shared_ptr<const Overlays> overlays;  // null if it has none

    static Fields fields() {
        using Self = Effects;
        return {field<&Self::fog>("fog", "A volume of fog"),
                field<&Self::water>("water", "A lake or a sea, level with its position"),
                field<&Self::particles>("particles", "An emitter of particles"),
                field<&Self::post_volume>("post_volume", "A region in which cameras get other post-processing"),
                field<&Self::billboard>("billboard", "A picture that turns to the camera"),
                field<&Self::text>("text", "Text in the world"),
                field<&Self::ui>("ui", "A HUD, a menu or a widget")};
    }
};

}  // namespace oriel
