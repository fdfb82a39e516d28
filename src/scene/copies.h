// Where the copies of a model stand, as entity_from_copy transforms.
#pragma once

#include "scene/components.h"

namespace oriel::scene {

/// The most instances in a scene, and so the most copies of anything. Each takes about 400 bytes while loading.
constexpr std::uint64_t max_instances = 20'000'000;

/// Errors begin with `place`.
std::vector<dmat4> grid_copies(const CopyGrid& grid, std::string_view place);

/// Reads one transform a line, as docs/scene-file.md describes. Errors begin with `source` and name the line.
std::vector<dmat4> parse_copies(std::string_view text, std::string_view source);

}  // namespace oriel::scene
