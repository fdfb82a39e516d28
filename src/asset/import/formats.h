#pragma once

#include <filesystem>
#include <span>

#include "asset/import/model_reader.h"

namespace oriel {

/// glTF comes first.
std::span<const ModelFormat> model_formats();

/// Returns the format that has the file's extension, in any letter case. An unknown extension is taken for glTF, whose
/// reader refuses other files by their first bytes.
const ModelFormat& model_format_of(const std::filesystem::path& path);

}  // namespace oriel
