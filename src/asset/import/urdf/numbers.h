// Numbers as people type them into URDF files. urdfdom takes only spaces between them, and none around one alone.
#pragma once

#include <limits>

#include "asset/import/xml.h"
#include "base/diagnostics.h"

namespace oriel::robot {

/// urdfdom reads no infinity, so this stands for it in a joint's limits.
constexpr double no_limit = std::numeric_limits<double>::max();

// These rewrite the numbers of an element in urdfdom's form. They warn of a flawed colour or limit, and throw for any
// other flaw.
void mend_material_numbers(xml::Element& material, Diagnostics& diagnostics);
void mend_visual_numbers(xml::Element& visual, Diagnostics& diagnostics);
void mend_joint_numbers(xml::Element& joint, Diagnostics& diagnostics);

}  // namespace oriel::robot
