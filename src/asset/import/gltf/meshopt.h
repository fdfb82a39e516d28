#pragma once

#include "asset/import/gltf/field.h"

namespace oriel::gltf {

/// A buffer's or buffer view's meshopt extension, in its KHR or EXT form.
Field meshopt_extension(const Field& owner);

Bytes decode_meshopt(const Field& extension, ByteSpan compressed);

}  // namespace oriel::gltf
