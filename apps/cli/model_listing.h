// What `oriel info` says about the insides of a scene's models.
#pragma once

#include <string>

#include "cli/report.h"

namespace oriel::cli {

/// Each model with its file, its nodes and its materials.
Json models_to_json(const Scene& scene);

void print_nodes(const Scene& scene);
void print_materials(const Scene& scene);

/// Prints the corners of a node's triangles, lines or points as CSV. Throws unless the scene has just one model.
void print_vertices(const Scene& scene, const std::string& node);

}  // namespace oriel::cli
