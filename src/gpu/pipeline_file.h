// The driver's pipeline cache and compiled shaders on disk. They only save time, so neither function fails.
#pragma once

#include <filesystem>
#include <string>

namespace oriel::gpu {

/// Empty if the file is absent or damaged: drivers do not survive damaged data.
std::string read_pipeline_file(const std::filesystem::path& file);

void write_pipeline_file(const std::filesystem::path& file, const std::string& data) noexcept;

}  // namespace oriel::gpu
