#pragma once

#include "asset/import/model_reader.h"

namespace oriel {

/// Opens a .gltf or .glb file; its content tells which. Errors and warnings begin with a JSON pointer.
std::unique_ptr<ModelReader> open_gltf(const InputFile& file, const LoadOptions& options, Diagnostics& diagnostics);

}  // namespace oriel
