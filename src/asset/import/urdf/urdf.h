// Robots in URDF. Each link becomes a node with its name, and its visuals become children of that node.
#pragma once

#include "asset/import/model_reader.h"

namespace oriel {

std::unique_ptr<ModelReader> open_urdf(const InputFile& file, const LoadOptions& options, Diagnostics& diagnostics);

}  // namespace oriel
