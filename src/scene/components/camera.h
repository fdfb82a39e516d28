#pragma once

#include "asset/model/model.h"
#include "scene/components/component_type.h"

namespace oriel::scene::component {

/// An entity's own camera. A near plane of 0 is left for `fit_clip_planes` to choose.
struct Camera : Lens {
    struct Entry;
    static const ComponentType component_type;

    static Camera load(const Entry& entry, const ComponentSource& source, const Camera* earlier);
    Entry describe(const std::string& label, SavedFiles& files) const;
};

}  // namespace oriel::scene::component
