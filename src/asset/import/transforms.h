// The transforms of nodes, as the readers of all formats handle them.
#pragma once

#include "asset/model/animation.h"

namespace oriel {

/// Turns a model whose up is +Z so that it is +Y. Its X axis stays.
constexpr dmat4 y_up_from_z_up(1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1);

/// True unless an element is NaN, or too large for a float.
bool fits_floats(const dmat4& matrix);

/// Any shear is lost.
NodeTrs decompose_trs(const dmat4& matrix);

}  // namespace oriel
