// The joints of a robot. Those of a skin are plain nodes: see animation.h.
#pragma once

#include <glm/ext/matrix_transform.hpp>
#include <string>
#include <vector>

#include "base/math.h"

namespace oriel {

/// What a joint's position does to one node: it turns the node about an axis through its origin, or slides it along
/// that axis. At position 0, the node has its rest transform.
struct JointDrive {
    uint node = 0;
    bool slides = false;
    dvec3 axis{1, 0, 0};  // in the node's space, of length 1
    double ratio = 1;     // the node's radians or metres for each unit of the joint's position

    /// Returns the transform from the moved node to the node at rest.
    dmat4 motion(double position) const {
        return slides ? glm::translate(dmat4(1), axis * (position * ratio))
                      : glm::rotate(dmat4(1), position * ratio, axis);
    }
};

/// One degree of freedom. Its position is in metres if it slides, and otherwise in radians.
struct JointData {
    std::string name;
    double lower = -infinity;
    double upper = infinity;
    /// The joint's own link, and then those of the joints that mimic it. No node has two drives in a model.
    std::vector<JointDrive> drives;

    bool slides() const { return drives.front().slides; }
};

}  // namespace oriel
