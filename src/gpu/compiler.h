#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "gpu/shader.h"

namespace oriel::gpu {

class Pipelines;

/// Compiles GLSL at run time, and keeps the SPIR-V on disk between runs.
class Compiler {
public:
    /// With an empty folder, nothing is kept on disk.
    Compiler(std::filesystem::path cache_folder, Pipelines& pipelines)
        : cache_folder_(std::move(cache_folder)), pipelines_(pipelines) {}

    /// A built-in shader with other text in place of one of the files that it includes. Its last holder must let go
    /// under the device's mutex, and its pipelines are then destroyed.
    std::shared_ptr<const Shader> compile(const Shader& original, ShaderSources sources,
                                          const ShaderSource& replacement);

    /// How many shaders were in no cache.
    unsigned compiled_count() const { return compiled_count_; }

private:
    std::filesystem::path cache_folder_;
    Pipelines& pipelines_;
    std::map<std::string, std::weak_ptr<const Shader>> compiled_;
    unsigned compiled_count_ = 0;
};

}  // namespace oriel::gpu
