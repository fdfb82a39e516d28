// Refuses the values in the host's memory that render/worlds/write_state.comp would skip.
#pragma once

#include "engine/worlds/strided_array.h"

namespace oriel::inline v1 {

/// `mask`, if not null, is in the host's memory too, and only the rows that it chooses are checked.
void check_values(const StridedArray& values, const StateWrite& write, const StridedArray* mask);

/// Throws unless the indices are distinct, and name some of `count` worlds.
void check_indices(const StridedArray& indices, uint count);

}  // namespace oriel::inline v1
