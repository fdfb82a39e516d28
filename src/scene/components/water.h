#pragma once

#include "proxy/components/water.h"
#include "scene/components/component_type.h"

namespace oriel::scene::component {

struct Water : WaterComponent {
    using Entry = WaterComponent;
    static const ComponentType component_type;

    Box bounds(const dmat4& world_from_entity) const;
    static ComponentProxy proxy(const std::shared_ptr<const Water>& self) {
        return ComponentProxy::of<WaterComponent>(self);
    }
};

}  // namespace oriel::scene::component
