#pragma once

#include "asset/model/model.h"
#include "scene/components/component_type.h"

namespace oriel::scene::component {

/// An entity's own light. The world places it in its LightSet, with the lights of models, and renderers are sent that.
struct Light : LightData {
    using Entry = Light;
    static const ComponentType component_type;

    static Fields fields();
    static Light load(Light entry, const ComponentSource& source, const Light* earlier);
};

}  // namespace oriel::scene::component
