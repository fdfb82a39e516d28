#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/math.h"

namespace oriel::gpu {

/// SPIR-V. Unless it was compiled at run time, it lives as long as the device does.
struct Shader {
    const char* name;
    const std::uint32_t* code;
    std::size_t word_count;
    const char* path = "";      // of its ShaderSource
    bool is_transient = false;  // its pipelines go with it, and are kept in no cache
};

/// Values for the specialization constants 2, 3 and so on. A shader's generated header has a struct that names those
/// that the shader declares, such as shaders::CullConstants, and that converts to this.
using Constants = std::array<uint, 6>;

/// A file of GLSL, under the path by which shaders include it.
struct ShaderSource {
    std::string_view path;
    std::string_view text;
};
using ShaderSources = std::span<const ShaderSource>;

}  // namespace oriel::gpu
