// Where the copies of a model stand, as entity_from_copy transforms.
#pragma once

#include "base/file.h"
#include "scene/components/geometry_components.h"

namespace oriel::scene {

/// Opens a table of copies. A file whose first bytes are not text is refused.
InputFile open_copies(const std::filesystem::path& file, const std::filesystem::path& confine_to);

/// Counts the lines of a table that begin with a number, without holding the file in memory. It stops soon after the
/// limit.
std::uint64_t count_copies(const InputFile& file);

/// These count and make the copies of a grid. Their errors begin with `place`.
std::uint64_t count_copies(const CopyGrid& grid, std::string_view place);
std::vector<dmat4> grid_copies(const CopyGrid& grid, std::string_view place, bool is_z_up = false);

/// Reads one transform a line, as docs/reference/scene-file.md describes. Errors begin with `source` and name the line.
/// They quote nothing, since a scene can name any file.
std::vector<dmat4> parse_copies(std::string_view text, std::string_view source);

}  // namespace oriel::scene
