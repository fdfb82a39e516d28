#pragma once

#include <urdf_model/model.h>
#include <urdf_world/types.h>

#include <string_view>

#include "base/diagnostics.h"
#include "base/math.h"

namespace oriel::robot {

struct Description {
    urdf::ModelInterfaceSharedPtr model;
    std::vector<urdf::JointConstSharedPtr> joints;  // in the file's order
};

/// Parses a URDF file with urdfdom. What only a simulator needs may be flawed or absent.
Description parse_description(std::string_view text, Diagnostics& diagnostics);

dmat4 to_matrix(const urdf::Pose& pose);

inline dvec3 to_dvec3(const urdf::Vector3& vector) {
    return {vector.x, vector.y, vector.z};
}

}  // namespace oriel::robot
