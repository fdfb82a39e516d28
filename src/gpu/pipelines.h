#pragma once

#include <algorithm>
#include <array>
#include <map>

#include "base/math.h"
#include "gpu/adapter.h"
#include "gpu/heap.h"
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

struct ComputePipeline {
    VkPipeline handle = VK_NULL_HANDLE;
    uvec3 group_size{1};
    bool reads_push_constants = false;
    bool reads_parameter_buffer = false;
};

/// Makes pipelines on first use, and keeps them on disk between runs.
class Pipelines {
public:
    Pipelines(VkDevice device, const Adapter& adapter, Timeline& timeline, const std::filesystem::path& cache_folder);
    ~Pipelines();
    Pipelines(const Pipelines&) = delete;
    Pipelines& operator=(const Pipelines&) = delete;

    /// Call it before recording. If the heap has grown, all pipelines are dropped, to be made again for its layout.
    void follow(const Heap& heap, VkDescriptorSetLayout parameter_buffer);
    /// A copy of a user's SPIR-V that lives as long as the device. Equal code gives the same shader.
    const Shader& intern(const std::vector<uint>& code);

    /// Destroys the pipelines of a shader, once the device is done with them.
    void forget(const Shader& shader);

    VkPipelineLayout layout() const { return layout_; }
    const ComputePipeline& get(const Kernel& kernel);
    VkPipeline get(const DrawProgram& program);

private:
    void drop_all();

    VkDevice device_;
    Timeline& timeline_;
    Heap::Counts heap_capacities_{};
    std::map<std::vector<uint>, Shader> interned_;
    uint subgroup_size_;
    bool has_one_subgroup_size_;
    std::filesystem::path cache_file_;
    size_t loaded_bytes_ = 0;
    VkPipelineCache cache_ = VK_NULL_HANDLE;
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
    std::map<Kernel, ComputePipeline> compute_;
    std::map<DrawProgram, VkPipeline> graphics_;
};

}  // namespace oriel::gpu
