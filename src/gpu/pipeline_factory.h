#pragma once

#include <future>

#include "gpu/adapter.h"
#include "gpu/program.h"

namespace oriel::gpu {

/// All that it takes to compile a pipeline, on any thread.
struct PipelineFactory {
    VkDevice device = VK_NULL_HANDLE;
    uint subgroup_size = 0;
    bool has_one_subgroup_size = false;
    VkPipelineCache cache = VK_NULL_HANDLE;  // which the driver synchronizes
    std::shared_ptr<VkPipelineLayout_T> layout;

    /// Returns a deferred future, which may outlive the program's shaders.
    std::shared_future<Pipeline> defer(const Kernel& kernel) const;
    std::shared_future<Pipeline> defer(const DrawProgram& program) const;
};

}  // namespace oriel::gpu
