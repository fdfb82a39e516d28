#pragma once

#include <cstddef>
#include <cstdint>

namespace oriel::gpu {

/// SPIR-V that lives as long as the device does.
struct Shader {
    const char* name;
    const std::uint32_t* code;
    std::size_t word_count;
};

}  // namespace oriel::gpu
