// From a model file to a cooked model.
#pragma once

#include "asset/load_options.h"
#include "asset/model/model.h"

namespace oriel {

struct ModelFormat;

/// Loads a model in the format that its extension names. A baked model (.oriel) is already cooked, and keeps the levels
/// of detail that it was saved with.
ModelData load_model(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads a file in the given format and cooks it, unless the cache has the result. Errors and warnings name the file.
ModelData import_model(const std::filesystem::path& path, const ModelFormat& format, const LoadOptions& options);

}  // namespace oriel
