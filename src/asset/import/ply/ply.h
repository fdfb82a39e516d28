// PLY meshes and point clouds. assimp's reader is not used: it gives a vertex one pair of texture coordinates, which
// tears the seams of scanned meshes, and it repeats the last line of a truncated file.
#pragma once

#include "asset/import/model_reader.h"

namespace oriel {

std::unique_ptr<ModelReader> open_ply(const InputFile& file, const LoadOptions& options, Diagnostics& diagnostics);

}  // namespace oriel
