// The table of component types.
#include <algorithm>
#include <array>

#include "scene/components/camera.h"
#include "scene/components/capture.h"
#include "scene/components/decal.h"
#include "scene/components/fog.h"
#include "scene/components/light.h"
#include "scene/components/overlay/signs.h"
#include "scene/components/overlay/ui.h"
#include "scene/components/particles.h"
#include "scene/components/post_volume.h"
#include "scene/components/probe.h"
#include "scene/components/spline.h"
#include "scene/components/water.h"

namespace oriel::scene {

std::span<const ComponentType* const> component_types() {
    // Saved scenes hold their keys in this order, and an entity's overlays are drawn in it. Add new types at the end.
    static constexpr std::array types = {
        &component::Light::component_type,       //
        &component::Probe::component_type,       //
        &component::Decal::component_type,       //
        &component::Camera::component_type,      //
        &component::Fog::component_type,         //
        &component::Water::component_type,       //
        &component::Particles::component_type,   //
        &component::PostVolume::component_type,  //
        &component::Billboard::component_type,   //
        &component::Text::component_type,        //
        &component::Ui::component_type,          //
        &component::Spline::component_type,      //
        &component::Capture::component_type,     //
    };
    return types;
}

const ComponentType* find_component_type(std::string_view key) {
    const std::span types = component_types();
    const auto found = std::ranges::find(types, key, &ComponentType::key);
    return found == types.end() ? nullptr : *found;
}

}  // namespace oriel::scene
