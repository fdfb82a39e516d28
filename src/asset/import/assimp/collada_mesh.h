#pragma once

#include "asset/import/xml.h"
#include "base/diagnostics.h"

namespace oriel::assimp {

/// True for <triangles>, <polylist> and the other lists of primitives.
bool is_primitive_list(const xml::Element& element);

/// Leaves a COLLADA <mesh> only the elements that are drawn, each in its usual place. assimp takes an element by its
/// name however deep it lies, so one in another place would reach it unchecked.
void normalize_collada_mesh(xml::Element& mesh, Diagnostics& diagnostics);

}  // namespace oriel::assimp
