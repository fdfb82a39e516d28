#pragma once

#include "proxy/components/probe.h"
#include "scene/components/component_type.h"

namespace oriel::scene::component {

/// A reflection probe. Renderers bake it again when World::restamp_component is called for it.
struct Probe : ProbeData {
    using Entry = Probe;
    static const ComponentType component_type;

    static Fields fields();
    static std::unique_ptr<ComponentExtractor> make_extractor(WorldId world, Channel& channel);
};

}  // namespace oriel::scene::component
