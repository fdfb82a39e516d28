#pragma once

#include "base/file.h"
#include "base/json_cursor.h"

namespace oriel::gltf {

/// A buffer's or buffer view's meshopt extension, in its KHR or EXT form.
JsonCursor meshopt_extension(const JsonCursor& owner);

Bytes decode_meshopt(const JsonCursor& extension, ByteSpan compressed);

}  // namespace oriel::gltf
