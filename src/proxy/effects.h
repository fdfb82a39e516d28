// The components that an entity keeps as their field tables declare them.
#pragma once

#include <memory>

#include "proxy/air_settings.h"
#include "proxy/particles.h"
#include "proxy/post_settings.h"
#include "proxy/water.h"

namespace oriel {

struct TextureData;

struct Effects {
    std::optional<FogVolume> fog;
    std::optional<WaterComponent> water;
    std::optional<ParticlesComponent> particles;
    std::optional<PostVolume> post_volume;

    std::shared_ptr<const TextureData> particle_texture;
    std::string particle_texture_file;  // that it was loaded from

    static Fields fields() {
        using Self = Effects;
        return {field<&Self::fog>("fog", "A volume of fog"),
                field<&Self::water>("water", "A lake or a sea, level with its position"),
                field<&Self::particles>("particles", "An emitter of particles"),
                field<&Self::post_volume>("post_volume", "A region in which cameras get other post-processing")};
    }
};

}  // namespace oriel
