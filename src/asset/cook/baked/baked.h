// Baked models: cooked models in a file, which load with no decoding or cooking.
#pragma once

#include "asset/model/model.h"
#include "base/file.h"

namespace oriel {

constexpr std::string_view baked_extension = ".oriel";

/// Raise this with any change to the file's layout or to asset/model/cluster_format.h.
constexpr uint baked_format_version = 8;

bool is_baked(ByteSpan bytes);
Bytes encode_baked(const ModelData& model);

/// Decodes a baked model. It checks the version, the checksum and then every count, offset and index, so a model that
/// passes is safe to draw whoever made it. Errors leave the file's name to the caller.
ModelData decode_baked(ByteSpan bytes);

/// Writes a baked model, whole or not at all.
void save_baked(const std::filesystem::path& path, const ModelData& model);
ModelData load_baked(const std::filesystem::path& path, const std::filesystem::path& confine_to = {});

}  // namespace oriel
