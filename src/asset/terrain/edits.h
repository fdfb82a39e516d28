// The file of a terrain's sculpting and painting. It holds the tiles that differ from the terrain as it was first made.
#pragma once

#include "asset/terrain/terrain.h"
#include "base/file.h"

namespace oriel {

constexpr uint terrain_edits_format = 1;

/// Encodes the differences between two terrains that have the same layers and masks. The result is empty if there are
/// none.
Bytes encode_edits(const TerrainData& edited, const TerrainData& original);

/// Applies encoded edits. Layers are matched by name, so their order may have changed. Throws if the edits do not fit.
void apply_edits(TerrainData& terrain, ByteSpan bytes);

/// Reads the bytes of a file of edits. Any other kind of file is refused by its first bytes.
Bytes read_edits_file(const std::filesystem::path& path, const std::filesystem::path& confine_to);

}  // namespace oriel
