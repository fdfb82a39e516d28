#pragma once

#include <vector>

#include "base/math.h"

namespace oriel {

/// How much of uniform light the single-scattering GGX lobe returns, as F0 * x + y. Laid out as lighting_data.h says.
/// The third number is the share that a white sheen returns.
std::vector<vec3> make_brdf_table();

}  // namespace oriel
