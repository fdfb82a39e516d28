#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "scene/components/component_type.h"

namespace oriel::scene {

/// The loaded components of one entity, at most one of each type. Copies of a set share its immutable values.
class ComponentSet {
public:
    struct Item {
        const ComponentType* type = nullptr;
        std::shared_ptr<const void> value;
        /// Unique in a world. An edit keeps it; only adding the component and World::restamp_component change it.
        uint stamp = 0;
    };

    /// Returns null if the set has no component of this type, as `get` and `share` do.
    const Item* find(const ComponentType& type) const {
        const auto found = std::ranges::find(items_, &type, &Item::type);
        return found == items_.end() ? nullptr : &*found;
    }

    template <class C>
    const C* get() const {
        const Item* item = find(C::component_type);
        return item ? static_cast<const C*>(item->value.get()) : nullptr;
    }

    template <class C>
    std::shared_ptr<const C> share() const {
        const Item* item = find(C::component_type);
        return item ? std::static_pointer_cast<const C>(item->value) : nullptr;
    }

    /// Adds or replaces a component. A null value removes it.
    void set(Item item) {
        std::erase_if(items_, [&](const Item& own) { return own.type == item.type; });
        if (item.value) items_.push_back(std::move(item));
    }

    /// True if any of the components is sent to renderers by a ComponentExtractor.
    bool any_extracted() const { return std::ranges::any_of(items_, &ComponentType::is_extracted, &Item::type); }

    /// True if one of the components brings its entity's geometry.
    bool any_with_geometry() const {
        return std::ranges::any_of(items_, [](const Item& item) { return item.type->make_geometry != nullptr; });
    }

    auto begin() const { return items_.begin(); }
    auto end() const { return items_.end(); }

private:
    std::vector<Item> items_;
};

}  // namespace oriel::scene
