#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace oriel::gpu {

/// SPIR-V. Unless it was compiled at run time, it lives as long as the device does.
struct Shader {
    const char* name;
    const std::uint32_t* code;
    std::size_t word_count;
    const char* path = "";      // of its ShaderSource
    bool is_transient = false;  // its pipelines go with it, and are kept in no cache
};

/// A file of GLSL, under the path by which shaders include it.
struct ShaderSource {
    std::string_view path;
    std::string_view text;
};
using ShaderSources = std::span<const ShaderSource>;

}  // namespace oriel::gpu
