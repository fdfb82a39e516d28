#pragma once

#include "proxy/curve.h"
#include "scene/components/component_type.h"

namespace oriel::scene {
namespace component {

/// Terrains and scatters read splines from World::splines. Renderers get them for the rivers that they carry.
struct Spline : SplineComponent {
    using Entry = SplineComponent;
    static const ComponentType component_type;

    static Spline load(Entry entry, const ComponentSource& source, const Spline* earlier);
    Box bounds(const dmat4& world_from_entity) const;
    static ComponentProxy proxy(const std::shared_ptr<const Spline>& self) {
        return ComponentProxy::of<SplineComponent>(self);
    }
};

}  // namespace component

/// An entity's spline in the world. A change to either gives a new one.
struct PlacedSpline {
    uint entity = 0;
    std::shared_ptr<const SplineComponent> spline;
    dmat4 world_from_entity{1};
    Curve curve;
};

}  // namespace oriel::scene
