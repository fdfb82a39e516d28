#pragma once

#include <any>
#include <map>

#include "scene/components/component_type.h"

namespace oriel::scene {

/// The built-in components of one entity, as a scene file holds them.
struct ComponentEntries {
    std::map<const ComponentType*, std::any> by_type;

    /// Returns null if there is no entry of this type.
    const std::any* find(const ComponentType& type) const {
        const auto found = by_type.find(&type);
        return found == by_type.end() ? nullptr : &found->second;
    }

    template <class C>
    const typename C::Entry* get() const {
        return std::any_cast<typename C::Entry>(find(C::component_type));
    }

    /// Returns the entry's struct, and first adds it with its defaults if it is absent.
    void* open(const ComponentType& type) { return type.open(by_type[&type]); }
    template <class C>
    typename C::Entry& open() {
        return *static_cast<typename C::Entry*>(open(C::component_type));
    }

    /// One field for each component type.
    static Fields fields();
};

}  // namespace oriel::scene
