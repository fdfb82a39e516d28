#pragma once

#include <assimp/scene.h>

#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace oriel::assimp {

/// The files that assimp may open besides the model, by the names that the model gives them.
using NamedFiles = std::map<std::string, std::string_view>;

/// Parses a file of the format with that extension, and splits its polygons into triangles. The scene keeps the file's
/// axes. Throws assimp's complaint if it fails.
std::shared_ptr<aiScene> parse(std::string_view content, std::string_view extension, NamedFiles side_files = {});

}  // namespace oriel::assimp
