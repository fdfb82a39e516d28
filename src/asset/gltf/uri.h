#pragma once

#include "asset/gltf/field.h"

namespace oriel::gltf {

bool is_data_uri(const Field& uri);
Bytes decode_data_uri(const Field& uri);

/// The local file that a URI in a model in `folder` names, which may not exist. Refuses other schemes, and files
/// outside `confine_to` unless that is empty.
std::filesystem::path resolve_uri(const Field& uri, const std::filesystem::path& folder,
                                  const std::filesystem::path& confine_to);

}  // namespace oriel::gltf
