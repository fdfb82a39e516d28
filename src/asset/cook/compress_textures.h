#pragma once

#include "asset/load_options.h"
#include "asset/model/model.h"

namespace oriel {

/// Replaces a model's 8-bit textures with BC7, but for those that are tiny or that it would visibly harm. Of the
/// options, it uses `progress` and `should_stop`.
void compress_textures(ModelData& model, const LoadOptions& options = {});

}  // namespace oriel
