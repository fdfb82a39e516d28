#pragma once

#include "asset/import/gltf/document.h"
#include "asset/load_options.h"
#include "asset/model/model.h"

namespace oriel::gltf {

/// Turns a document into a model. Everything but images and vertices is checked before any long work begins.
ModelData read_model(Document& document, const LoadOptions& options);

}  // namespace oriel::gltf
