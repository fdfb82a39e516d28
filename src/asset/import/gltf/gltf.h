#pragma once

#include "asset/load_options.h"
#include "asset/model/model.h"

namespace oriel {

/// Reads a .gltf or .glb file, told apart by content. Errors and warnings name the file and a JSON pointer.
ModelData load_gltf(const std::filesystem::path& path, const LoadOptions& options = {});

}  // namespace oriel
