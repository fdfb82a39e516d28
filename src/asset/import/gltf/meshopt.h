#pragma once

#include "base/file.h"
#include "base/json_cursor.h"

namespace oriel::gltf {

/// Returns the meshopt extension of a buffer or a buffer view, in its KHR or its EXT form.
JsonCursor meshopt_extension(const JsonCursor& owner);

Bytes decode_meshopt(const JsonCursor& extension, ByteSpan compressed);

}  // namespace oriel::gltf
