#pragma once

#include "asset/import/urdf/description.h"
#include "asset/model/uncooked_model.h"

namespace oriel::robot {

/// A joint of the file, and the node of the link that it carries.
struct PlacedJoint {
    const urdf::Joint* joint = nullptr;
    uint node = 0;
};

/// Adds those of the joints that can be set to a model, in their order. One that mimics another becomes a drive of
/// that, and its offset becomes part of its node's rest transform.
void add_joints(std::span<const PlacedJoint> placed, UncookedModel& model, Diagnostics& diagnostics);

}  // namespace oriel::robot
