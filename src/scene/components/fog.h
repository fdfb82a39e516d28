#pragma once

#include "proxy/settings/media_settings.h"
#include "scene/components/component_type.h"

namespace oriel::scene::component {

struct Fog : FogVolume {
    using Entry = FogVolume;
    static const ComponentType component_type;

    static ComponentProxy proxy(const std::shared_ptr<const Fog>& self) { return ComponentProxy::of<FogVolume>(self); }
};

}  // namespace oriel::scene::component
