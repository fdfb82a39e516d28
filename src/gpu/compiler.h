#pragma once

#include <atomic>
#include <filesystem>
#include <future>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "gpu/shader.h"

namespace oriel::gpu {

class Pipelines;

/// A shader's code as a deferred future, which any thread may wait for.
using Spirv = std::shared_future<std::vector<uint>>;

/// The code of any shader. That of a Compiler's shader is only made when something first waits for it.
Spirv spirv_of(const Shader& shader);

/// Compiles GLSL at run time, and keeps the SPIR-V on disk between runs.
class Compiler {
public:
    /// With an empty folder, nothing is kept on disk.
    Compiler(std::filesystem::path cache_folder, Pipelines& pipelines)
        : cache_folder_(std::move(cache_folder)), pipelines_(pipelines) {}

    /// A built-in shader with other text in place of one of the files that it includes. Its last holder must let go
    /// under the device's mutex, and its pipelines are then destroyed. This returns at once, since the GLSL is compiled
    /// along with the first pipeline. The shader has no `code`, and its `word_count` is that of the original.
    std::shared_ptr<const Shader> compile(const Shader& original, ShaderSources sources,
                                          const ShaderSource& replacement);

    /// How many shaders were in no cache.
    unsigned compiled_count() const { return *compiled_count_; }

private:
    std::filesystem::path cache_folder_;
    Pipelines& pipelines_;
    std::map<std::string, std::weak_ptr<const Shader>> compiled_;
    std::shared_ptr<std::atomic<unsigned>> compiled_count_ = std::make_shared<std::atomic<unsigned>>(0);
};

}  // namespace oriel::gpu
