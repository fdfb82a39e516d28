#pragma once

#include <optional>
#include <vector>

#include "base/math.h"

namespace oriel::scene {

struct FlatModel;

/// A mesh, or a connected part of one, whose bounds hold a lamp of its model.
struct Enclosure {
    Box box;                  // in the space of the light's node
    double longest_side = 0;  // in the model's units
};

/// Returns an entry for each fixture of a model at rest. Only those of point and spot lights have a value.
std::vector<std::optional<std::vector<Enclosure>>> find_lamp_enclosures(const FlatModel& flat);

/// A box around the enclosures that are small enough, in the world, to be a lamp's bulb or shade. It may be empty.
Box housing_among(const std::vector<Enclosure>& enclosures, const dmat4& world_from_model);

}  // namespace oriel::scene
