#pragma once

#include "proxy/components/particles.h"
#include "scene/components/component_type.h"

namespace oriel::scene::component {

/// An emitter of particles.
struct Particles : ParticlesComponent {
    using Entry = ParticlesComponent;
    static const ComponentType component_type;

    std::shared_ptr<const TextureData> image;  // loaded from `texture`; null without one

    static Particles load(Entry entry, const ComponentSource& source, const Particles* earlier);
    static double count(const Entry& entry);
    /// A box around the paths of the fastest and the slowest particles, along the cone's axis and its rim.
    Box bounds(const dmat4& world_from_entity) const;
    static ComponentProxy proxy(const std::shared_ptr<const Particles>& self) {
        return ComponentProxy::of<ParticlesComponent>(self, self->image);
    }
};

}  // namespace oriel::scene::component
