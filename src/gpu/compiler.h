#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "gpu/shader.h"

namespace oriel::gpu {

/// Compiles GLSL at run time, and keeps the SPIR-V on disk between runs.
class Compiler {
public:
    /// With an empty folder, nothing is kept on disk.
    explicit Compiler(std::filesystem::path cache_folder) : cache_folder_(std::move(cache_folder)) {}

    /// A built-in shader with other text in place of one of the files that it includes.
    const Shader& compile(const Shader& original, ShaderSources sources, const ShaderSource& replacement);

    /// How many shaders were in no cache.
    unsigned compiled_count() const { return compiled_count_; }

private:
    struct Compiled {
        std::vector<std::uint32_t> code;
        Shader shader{};
    };

    std::filesystem::path cache_folder_;
    std::map<std::string, Compiled> compiled_;
    unsigned compiled_count_ = 0;
};

}  // namespace oriel::gpu
