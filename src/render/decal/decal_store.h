#pragma once

#include "render/scene/materials.h"

namespace oriel {

/// The decals of every world.
class DecalStore {
public:
    explicit DecalStore(Materials& materials) : materials_(materials) {}

    /// Ignores the commands that are not about decals.
    void apply(const Command&) {}

private:
    Materials& materials_;
};

}  // namespace oriel
