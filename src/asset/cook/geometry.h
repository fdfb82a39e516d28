// The cooker's first step for a primitive: completing its vertices, before they are split into clusters.
#pragma once

#include <string_view>

#include "asset/model/uncooked_model.h"
#include "base/diagnostics.h"

namespace oriel {

/// Checks the arrays, generates tangents, attaches the skin and morph targets, and drops unused vertices. Warnings
/// begin with `name`.
MeshData prepare_geometry(UncookedGeometry geometry, std::string_view name, Diagnostics& diagnostics);

}  // namespace oriel
