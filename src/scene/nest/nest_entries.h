// The keys that go with an entity's "scene", as a scene file holds them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/fields.h"

namespace oriel::scene {

struct Entity;

struct ChangeEntry {
    std::string entity;
    std::string set;  // a patch of the entity's keys
    bool remove = false;
    std::vector<Entity> children;

    static Fields fields();
};

struct StreamEntry {
    std::optional<double> distance;
    double hysteresis = 0.2;

    bool operator==(const StreamEntry&) const = default;

    static Fields fields() {
        using Self = StreamEntry;
        return {
            field<&Self::distance>(
                "distance", "The scene is loaded while an eye is this near to the entity. Default: at any distance")
                .positive(1e15)
                .in("metres"),
            field<&Self::hysteresis>(
                "hysteresis", "The share of `distance` by which the eyes must go further before the scene is unloaded")
                .range(0, 100)};
    }
};

}  // namespace oriel::scene
