// Models in the form that the renderer draws, stored so that they load with no decoding or building.
#pragma once

#include "asset/model/model.h"
#include "base/file.h"

namespace oriel {

constexpr std::string_view baked_extension = ".oriel";

/// Raise this with any change to the file's layout or to asset/model/cluster_format.h.
constexpr uint baked_format_version = 4;

bool is_baked(ByteSpan bytes);
Bytes encode_baked(const ModelData& model);

/// Checks the version, the checksum and then every count, offset and index, so that a model that passes is safe to
/// draw whoever made it. Errors leave the file's name to the caller.
ModelData decode_baked(ByteSpan bytes);

/// The file is written whole or not at all.
void save_baked(const std::filesystem::path& path, const ModelData& model);
ModelData load_baked(const std::filesystem::path& path, const std::filesystem::path& confine_to = {});

}  // namespace oriel
