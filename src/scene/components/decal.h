#pragma once

#include "proxy/components/decal.h"
#include "scene/assets/assets.h"
#include "scene/components/component_type.h"

namespace oriel::scene::component {

struct Decal {
    struct Entry;
    static const ComponentType component_type;

    DecalData data;  // its material id and its rank are filled in when it is extracted
    std::shared_ptr<const MaterialAsset> material;

    static Decal load(const Entry& entry, const ComponentSource& source, const Decal* earlier);
    Entry describe(const std::string& label, SavedFiles& files) const;
    static std::unique_ptr<ComponentExtractor> make_extractor(WorldId world, Channel& channel);
};

}  // namespace oriel::scene::component
