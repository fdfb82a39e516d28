// Where the copies of a model stand, as entity_from_copy transforms.
#pragma once

#include "base/file.h"
#include "scene/components/components.h"

namespace oriel::scene {

/// Refuses by its first bytes a file that is no text.
InputFile open_copies(const std::filesystem::path& file, const std::filesystem::path& confine_to);

/// The lines of such a file that begin with a number, counted without holding it, and not far past the limit.
std::uint64_t count_copies(const InputFile& file);

/// Errors begin with `place`.
std::uint64_t count_copies(const CopyGrid& grid, std::string_view place);
std::vector<dmat4> grid_copies(const CopyGrid& grid, std::string_view place);

/// Reads one transform a line, as docs/reference/scene-file.md describes. Errors begin with `source` and name the line.
/// They quote nothing, since a scene can name any file.
std::vector<dmat4> parse_copies(std::string_view text, std::string_view source);

}  // namespace oriel::scene
