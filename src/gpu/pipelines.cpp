#include "gpu/pipelines.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "gpu/pipeline_file.h"

namespace oriel::gpu {
namespace {

/// The workgroup size that a shader declares; none for a subgroup kernel, whose size is specialized.
std::optional<uvec3> declared_group_size(const Shader& shader) {
    constexpr uint header_words = 5, op_constant = 43, op_execution_mode_id = 331, local_size_id = 38;
    constexpr uint op_execution_mode = 16, local_size = 17;
    uvec3 ids(0);
    uvec3 size(0);
    for (size_t at = header_words; at < shader.word_count; at += shader.code[at] >> 16) {
        const uint* words = shader.code + at;
        const uint opcode = words[0] & 0xffff;
        if (opcode == op_execution_mode && words[2] == local_size) size = {words[3], words[4], words[5]};
        if (opcode == op_execution_mode_id && words[2] == local_size_id) ids = {words[3], words[4], words[5]};
        if (opcode == op_constant) size = glm::mix(size, uvec3(words[3]), glm::equal(ids, uvec3(words[2])));
    }
    return size.x == 0 ? std::nullopt : std::optional(size);
}

bool has_variable(const Shader& shader, uint storage_class) {
    constexpr uint header_words = 5, op_variable = 59;
    for (size_t at = header_words; at < shader.word_count; at += shader.code[at] >> 16) {
        if ((shader.code[at] & 0xffff) == op_variable && shader.code[at + 3] == storage_class) return true;
    }
    return false;
}

/// A shader stage with everything that its description points to.
class Stage {
public:
    Stage(VkDevice device, const Shader& shader, VkShaderStageFlagBits stage, uint subgroup_size,
          const Constants& constants)
        : device_(device), values_{subgroup_size, subgroup_size * subgroups_per_group} {
        std::ranges::copy(constants, values_.begin() + 2);
        for (uint id = 0; id < count; ++id) entries_[id] = {id, uint(id * sizeof(uint)), sizeof(uint)};
        specialization_ = {count, entries_.data(), sizeof(values_), values_.data()};
        const VkShaderModuleCreateInfo module{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                              .codeSize = shader.word_count * sizeof(uint),
                                              .pCode = shader.code};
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

}  // namespace

Pipelines::Pipelines(VkDevice device, const Adapter& adapter, Timeline& timeline,
                     const std::filesystem::path& cache_folder)
    : device_(device),
      timeline_(timeline),
      subgroup_size_(adapter.subgroup_size),
      has_one_subgroup_size_(adapter.has_one_subgroup_size) {
    std::string saved;
    if (!cache_folder.empty()) {
        cache_file_ =
            cache_folder / fmt::format("pipelines-{:02x}", fmt::join(adapter.properties.pipelineCacheUUID, ""));
        saved = read_pipeline_file(cache_file_);
        loaded_bytes_ = saved.size();
    }
    const VkPipelineCacheCreateInfo cache{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                          .initialDataSize = saved.size(),
                                          .pInitialData = saved.data()};
    check(vkCreatePipelineCache(device, &cache, nullptr, &cache_), "create the pipeline cache");
}

void Pipelines::follow(const Heap& heap, VkDescriptorSetLayout parameter_buffer) {
    if (heap_capacities_ == heap.capacities()) return;
    drop_all();
    const std::array sets = {heap.layout(), parameter_buffer};
    const VkPushConstantRange parameters{VK_SHADER_STAGE_ALL, 0, push_constant_bytes};
    const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                            .setLayoutCount = uint(sets.size()),
                                            .pSetLayouts = sets.data(),
                                            .pushConstantRangeCount = 1,
                                            .pPushConstantRanges = &parameters};
    check(vkCreatePipelineLayout(device_, &layout, nullptr, &layout_), "create the pipeline layout");
    heap_capacities_ = heap.capacities();
}

void Pipelines::drop_all() {
    timeline_.defer([device = device_, compute = std::exchange(compute_, {}), graphics = std::exchange(graphics_, {}),
                     layout = std::exchange(layout_, VK_NULL_HANDLE)] {
        for (const auto& [kernel, pipeline] : compute) vkDestroyPipeline(device, pipeline.handle, nullptr);
        for (const auto& [program, pipeline] : graphics) vkDestroyPipeline(device, pipeline, nullptr);
        vkDestroyPipelineLayout(device, layout, nullptr);
    });
}

void Pipelines::forget(const Shader& shader) {
    std::vector<VkPipeline> handles;
    std::erase_if(compute_, [&](const auto& entry) {
        if (entry.first.shader == &shader) handles.push_back(entry.second.handle);
        return entry.first.shader == &shader;
    });
    std::erase_if(graphics_, [&](const auto& entry) {
        const bool uses_it = entry.first.vertex == &shader || entry.first.fragment == &shader;
        if (uses_it) handles.push_back(entry.second);
        return uses_it;
    });
    timeline_.defer([device = device_, handles = std::move(handles)] {
        for (VkPipeline handle : handles) vkDestroyPipeline(device, handle, nullptr);
    });
}

const Shader& Pipelines::intern(const std::vector<uint>& code) {
    const auto [entry, is_new] = interned_.try_emplace(code);
    if (is_new) entry->second = {"the shader of a custom pass", entry->first.data(), code.size()};
    return entry->second;
}

Pipelines::~Pipelines() {
    size_t size = 0;
    if (!cache_file_.empty() && vkGetPipelineCacheData(device_, cache_, &size, nullptr) == VK_SUCCESS &&
        size != loaded_bytes_) {
        std::string data(size, '\0');
        if (vkGetPipelineCacheData(device_, cache_, &size, data.data()) == VK_SUCCESS) {
            write_pipeline_file(cache_file_, data);
        }
    }
    drop_all();
    vkDestroyPipelineCache(device_, cache_, nullptr);
}

const ComputePipeline& Pipelines::get(const Kernel& kernel) {
    if (const auto found = compute_.find(kernel); found != compute_.end()) return found->second;

    const Stage stage(device_, *kernel.shader, VK_SHADER_STAGE_COMPUTE_BIT, subgroup_size_, kernel.constants);
    VkComputePipelineCreateInfo create{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = stage.info, .layout = layout_};
    const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo subgroups{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
        .requiredSubgroupSize = subgroup_size_};
    const std::optional<uvec3> declared = declared_group_size(*kernel.shader);
    if (!declared) {
        if (!has_one_subgroup_size_) create.stage.pNext = &subgroups;
        create.stage.flags = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
    }
    constexpr uint uniform_class = 2, push_constant_class = 9;
    ComputePipeline pipeline{.group_size = declared.value_or(uvec3(subgroup_size_ * subgroups_per_group, 1, 1)),
                             .reads_push_constants = has_variable(*kernel.shader, push_constant_class),
                             .reads_parameter_buffer = has_variable(*kernel.shader, uniform_class)};
    VkPipelineCache cache = kernel.shader->is_transient ? VK_NULL_HANDLE : cache_;
    check(vkCreateComputePipelines(device_, cache, 1, &create, nullptr, &pipeline.handle),
          fmt::format("compile {}", kernel.shader->name));
    return compute_[kernel] = pipeline;
}

VkPipeline Pipelines::get(const DrawProgram& program) {
    if (const auto found = graphics_.find(program); found != graphics_.end()) return found->second;

    const Stage vertex(device_, *program.vertex, VK_SHADER_STAGE_VERTEX_BIT, subgroup_size_, program.constants);
    const Stage fragment(device_, *program.fragment, VK_SHADER_STAGE_FRAGMENT_BIT, subgroup_size_, program.constants);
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
                                              .layout = layout_};
    VkPipeline pipeline = VK_NULL_HANDLE;
    VkPipelineCache cache = program.vertex->is_transient || program.fragment->is_transient ? VK_NULL_HANDLE : cache_;
    check(vkCreateGraphicsPipelines(device_, cache, 1, &create, nullptr, &pipeline),
          fmt::format("compile {}", program.vertex->name));
    return graphics_[program] = pipeline;
}

}  // namespace oriel::gpu
