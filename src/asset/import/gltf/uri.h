#pragma once

#include "asset/import/gltf/field.h"

namespace oriel::gltf {

bool is_data_uri(const Field& uri);
Bytes decode_data_uri(const Field& uri);

/// The name of the local file that a URI means. Throws for any other scheme.
std::string file_name_of(const Field& uri);

}  // namespace oriel::gltf
