#pragma once

#include "proxy/settings/post_settings.h"
#include "scene/components/component_type.h"

namespace oriel::scene::component {

/// Renderers never see a post volume: post_blend.h blends it into the settings of the cameras in and near it.
struct PostVolume : oriel::PostVolume {
    using Entry = oriel::PostVolume;
    static const ComponentType component_type;
};

}  // namespace oriel::scene::component
