// What has been sculpted and painted on a terrain, as a file: the tiles that differ from those that it was made with.
#pragma once

#include "asset/terrain/terrain.h"
#include "base/file.h"

namespace oriel {

constexpr uint terrain_edits_format = 1;

/// Empty if there are none. The two have the same layers and masks.
Bytes encode_edits(const TerrainData& edited, const TerrainData& original);

/// Layers are found by name, and may have moved. Throws if the edits do not fit.
void apply_edits(TerrainData& terrain, ByteSpan bytes);

/// Any other kind of file is refused by its first bytes.
Bytes read_edits_file(const std::filesystem::path& path, const std::filesystem::path& confine_to);

}  // namespace oriel
