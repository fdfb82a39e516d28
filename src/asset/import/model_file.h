#pragma once

#include "asset/load_options.h"
#include "asset/model/model.h"

namespace oriel {

/// Reads a baked model if the file ends in .oriel, in any letter case, and otherwise glTF. A baked model has the
/// levels of detail that it was saved with.
ModelData load_model(const std::filesystem::path& path, const LoadOptions& options = {});

}  // namespace oriel
