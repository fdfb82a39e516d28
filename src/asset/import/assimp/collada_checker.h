// Checks the counts, offsets and indices of a COLLADA file, which assimp follows blindly.
#pragma once

#include "asset/import/xml.h"
#include "base/diagnostics.h"

namespace oriel::assimp {

/// Removes each flawed geometry, controller or animation, with a warning. If it can, it removes only a flawed list of
/// primitives, or only a flawed input of one.
void remove_flawed_collada_parts(xml::Element& root, Diagnostics& diagnostics);

}  // namespace oriel::assimp
