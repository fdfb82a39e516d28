#pragma once

#include "base/file.h"
#include "base/json_cursor.h"

namespace oriel::gltf {

bool is_data_uri(const JsonCursor& uri);
Bytes decode_data_uri(const JsonCursor& uri);

/// Returns the name of the local file that a URI refers to. Throws for any other scheme.
std::string file_name_of(const JsonCursor& uri);

}  // namespace oriel::gltf
