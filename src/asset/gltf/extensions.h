#pragma once

#include "asset/gltf/document.h"

namespace oriel::gltf {

/// Refuses a required extension that is not read, and gives one warning for all the optional ones.
void check_extensions(Document& document);

}  // namespace oriel::gltf
