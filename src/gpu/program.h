// What a pass runs, and the pipeline that is compiled for it.
#pragma once

#include <vulkan/vulkan.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <variant>
#include <vector>

#include "base/math.h"
#include "gpu/shader.h"

namespace oriel::gpu {

/// As in gpu/subgroup.glsl.
constexpr uint subgroups_per_group = 4;

/// The block of pixels that the lanes of a subgroup cover, as in gpu/subgroup.glsl.
inline uvec2 lane_block(uint subgroup_size) {
    const uint width = std::min(subgroup_size, 8u);
    return {width, subgroup_size / width};
}

/// A compute shader and its constants.
struct Kernel {
    Kernel(const Shader& shader, const Constants& constants = {}) : shader(&shader), constants(constants) {}

    const Shader* shader;
    Constants constants;

    auto operator<=>(const Kernel&) const = default;
};

/// A graphics pipeline for triangle lists, with no vertex buffers and no attachments.
struct DrawProgram {
    const Shader* vertex = nullptr;
    const Shader* fragment = nullptr;
    Constants constants{};
    bool cull_back_faces = false;

    auto operator<=>(const DrawProgram&) const = default;
};

using Program = std::variant<Kernel, DrawProgram>;

/// Returns other compute shaders that draw the same as this one does in some graph.
using StandIns = std::function<std::vector<const Shader*>(const Shader&)>;

/// A compiled program. All but the handle describe only a kernel.
struct Pipeline {
    std::shared_ptr<VkPipeline_T> handle;
    uvec3 group_size{1};
    bool reads_push_constants = false;
    bool reads_parameter_buffer = false;
};

}  // namespace oriel::gpu
