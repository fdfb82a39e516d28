#include "gpu/pipeline_factory.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>

#include "gpu/compiler.h"

namespace oriel::gpu {
namespace {

/// What a job keeps of a shader.
struct ShaderCode {
    explicit ShaderCode(const Shader& shader)
        : name(shader.name), is_transient(shader.is_transient), spirv(spirv_of(shader)) {}

    const char* name;
    bool is_transient;
    Spirv spirv;
};

/// The workgroup size that a shader declares; none for a subgroup kernel, whose size is specialized.
std::optional<uvec3> declared_group_size(std::span<const uint> code) {
    constexpr uint header_words = 5, op_constant = 43, op_execution_mode_id = 331, local_size_id = 38;
    constexpr uint op_execution_mode = 16, local_size = 17;
    uvec3 ids(0);
    uvec3 size(0);
    for (size_t at = header_words; at < code.size(); at += code[at] >> 16) {
        const uint* words = &code[at];
        const uint opcode = words[0] & 0xffff;
        if (opcode == op_execution_mode && words[2] == local_size) size = {words[3], words[4], words[5]};
        if (opcode == op_execution_mode_id && words[2] == local_size_id) ids = {words[3], words[4], words[5]};
        if (opcode == op_constant) size = glm::mix(size, uvec3(words[3]), glm::equal(ids, uvec3(words[2])));
    }
    return size.x == 0 ? std::nullopt : std::optional(size);
}

bool has_variable(std::span<const uint> code, uint storage_class) {
    constexpr uint header_words = 5, op_variable = 59;
    for (size_t at = header_words; at < code.size(); at += code[at] >> 16) {
        if ((code[at] & 0xffff) == op_variable && code[at + 3] == storage_class) return true;
    }
    return false;
}

/// A shader stage with everything that its description points to.
class Stage {
public:
    Stage(VkDevice device, const ShaderCode& shader, VkShaderStageFlagBits stage, uint subgroup_size,
          const Constants& constants)
        : device_(device), values_{subgroup_size, subgroup_size * subgroups_per_group} {
        std::ranges::copy(constants, values_.begin() + 2);
        for (uint id = 0; id < count; ++id) entries_[id] = {id, uint(id * sizeof(uint)), sizeof(uint)};
        specialization_ = {count, entries_.data(), sizeof(values_), values_.data()};
        const std::vector<uint>& code = shader.spirv.get();
        const VkShaderModuleCreateInfo module{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                              .codeSize = code.size() * sizeof(uint),
                                              .pCode = code.data()};
        info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = stage,
                .pName = "main",
                .pSpecializationInfo = &specialization_};
        check(vkCreateShaderModule(device, &module, nullptr, &info.module), fmt::format("load {}", shader.name));
    }
    ~Stage() { vkDestroyShaderModule(device_, info.module, nullptr); }
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    VkPipelineShaderStageCreateInfo info;

private:
    static constexpr uint count = 2 + std::tuple_size_v<Constants>;

    VkDevice device_;
    std::array<uint, count> values_;
    std::array<VkSpecializationMapEntry, count> entries_;
    VkSpecializationInfo specialization_;
};

std::shared_ptr<VkPipeline_T> own_pipeline(VkDevice device, VkPipeline handle) {
    return {handle, [device](VkPipeline gone) { vkDestroyPipeline(device, gone, nullptr); }};
}

Pipeline compile_kernel(const PipelineFactory& factory, const ShaderCode& shader, const Constants& constants) {
    const Stage stage(factory.device, shader, VK_SHADER_STAGE_COMPUTE_BIT, factory.subgroup_size, constants);
    VkComputePipelineCreateInfo create{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = stage.info, .layout = factory.layout.get()};
    const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo subgroups{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
        .requiredSubgroupSize = factory.subgroup_size};
    const std::optional<uvec3> declared = declared_group_size(shader.spirv.get());
    if (!declared) {
        if (!factory.has_one_subgroup_size) create.stage.pNext = &subgroups;
        create.stage.flags = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
    }
    constexpr uint uniform_class = 2, push_constant_class = 9;
    Pipeline pipeline{.group_size = declared.value_or(uvec3(factory.subgroup_size * subgroups_per_group, 1, 1)),
                      .reads_push_constants = has_variable(shader.spirv.get(), push_constant_class),
                      .reads_parameter_buffer = has_variable(shader.spirv.get(), uniform_class)};
    VkPipeline handle = VK_NULL_HANDLE;
    VkPipelineCache cache = shader.is_transient ? VK_NULL_HANDLE : factory.cache;
    check(vkCreateComputePipelines(factory.device, cache, 1, &create, nullptr, &handle),
          fmt::format("compile {}", shader.name));
    pipeline.handle = own_pipeline(factory.device, handle);
    return pipeline;
}

/// The shaders that `program` points to may be gone.
Pipeline compile_draw(const PipelineFactory& factory, const ShaderCode& vertex_shader,
                      const ShaderCode& fragment_shader, const DrawProgram& program) {
    const Stage vertex(factory.device, vertex_shader, VK_SHADER_STAGE_VERTEX_BIT, factory.subgroup_size,
                       program.constants);
    const Stage fragment(factory.device, fragment_shader, VK_SHADER_STAGE_FRAGMENT_BIT, factory.subgroup_size,
                         program.constants);
    const VkPipelineShaderStageCreateInfo stages[] = {vertex.info, fragment.info};
    const VkPipelineRenderingCreateInfo rendering{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO};
    const VkPipelineVertexInputStateCreateInfo input{.sType =
                                                         VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = VkCullModeFlags(program.cull_back_faces ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE),
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkDynamicState changing[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   .dynamicStateCount = 2,
                                                   .pDynamicStates = changing};
    const VkGraphicsPipelineCreateInfo create{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                              .pNext = &rendering,
                                              .stageCount = 2,
                                              .pStages = stages,
                                              .pVertexInputState = &input,
                                              .pInputAssemblyState = &assembly,
                                              .pViewportState = &viewport,
                                              .pRasterizationState = &raster,
                                              .pMultisampleState = &samples,
                                              .pDynamicState = &dynamic,
                                              .layout = factory.layout.get()};
    VkPipeline handle = VK_NULL_HANDLE;
    VkPipelineCache cache = vertex_shader.is_transient || fragment_shader.is_transient ? VK_NULL_HANDLE : factory.cache;
    check(vkCreateGraphicsPipelines(factory.device, cache, 1, &create, nullptr, &handle),
          fmt::format("compile {}", vertex_shader.name));
    return {own_pipeline(factory.device, handle)};
}

}  // namespace

std::shared_future<Pipeline> PipelineFactory::defer(const Kernel& kernel) const {
    return std::async(std::launch::deferred, compile_kernel, *this, ShaderCode(*kernel.shader), kernel.constants);
}

std::shared_future<Pipeline> PipelineFactory::defer(const DrawProgram& program) const {
    return std::async(std::launch::deferred, compile_draw, *this, ShaderCode(*program.vertex),
                      ShaderCode(*program.fragment), program);
}

}  // namespace oriel::gpu
