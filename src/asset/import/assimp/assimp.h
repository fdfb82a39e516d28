// The formats that assimp parses. It trusts its input, so each of these first checks what would make it hang, crash or
// take gigabytes. It never opens a file itself.
#pragma once

#include "asset/import/model_reader.h"

namespace oriel {

std::unique_ptr<ModelReader> open_obj(const InputFile& file, const LoadOptions& options, Diagnostics& diagnostics);
std::unique_ptr<ModelReader> open_stl(const InputFile& file, const LoadOptions& options, Diagnostics& diagnostics);
std::unique_ptr<ModelReader> open_collada(const InputFile& file, const LoadOptions& options, Diagnostics& diagnostics);
std::unique_ptr<ModelReader> open_fbx(const InputFile& file, const LoadOptions& options, Diagnostics& diagnostics);

}  // namespace oriel
