#include "gpu/parameter_buffer.h"

#include <algorithm>

#include "gpu/pipelines.h"

namespace oriel::gpu {
namespace {

/// Vulkan lets no device demand a larger alignment of a uniform buffer's offset.
uint aligned_size(std::size_t bytes) {
    constexpr uint alignment = 256;
    return divide_up(uint(bytes), alignment) * alignment;
}

}  // namespace

ParameterBuffer::ParameterBuffer(Device& device)
    : device_(device.handle()), buffer_(device, capacity + max_parameter_bytes) {
    constexpr VkDescriptorType type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
    const VkDescriptorSetLayoutBinding binding{0, type, 1, VK_SHADER_STAGE_ALL};
    const VkDescriptorSetLayoutCreateInfo layout{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1, .pBindings = &binding};
    const VkDescriptorPoolSize size{type, 1};
    const VkDescriptorPoolCreateInfo pool{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1, .poolSizeCount = 1, .pPoolSizes = &size};
    try {
        check(vkCreateDescriptorSetLayout(device_, &layout, nullptr, &layout_), "describe the parameter buffer");
        check(vkCreateDescriptorPool(device_, &pool, nullptr, &pool_), "create the parameter buffer's pool");
        const VkDescriptorSetAllocateInfo set{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                              .descriptorPool = pool_,
                                              .descriptorSetCount = 1,
                                              .pSetLayouts = &layout_};
        check(vkAllocateDescriptorSets(device_, &set, &set_), "allocate the parameter buffer's set");
    } catch (...) {
        destroy();
        throw;
    }
    const VkDescriptorBufferInfo window{buffer_.handle(), 0, max_parameter_bytes};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set_,
                                     .descriptorCount = 1,
                                     .descriptorType = type,
                                     .pBufferInfo = &window};
    vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
}

ParameterBuffer::~ParameterBuffer() {
    destroy();
}

void ParameterBuffer::destroy() {
    vkDestroyDescriptorPool(device_, pool_, nullptr);
    vkDestroyDescriptorSetLayout(device_, layout_, nullptr);
}

void ParameterWriter::expect(uint bytes) {
    expected_ += aligned_size(bytes);
}

void ParameterWriter::refill(VkCommandBuffer commands) {
    if (expected_ == 0) return;
    constexpr VkPipelineStageFlags2 everything = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
    if (!staged_.empty()) memory_barrier(commands, everything, VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT);
    staged_.push_back(pool_.buffer(ParameterBuffer::capacity, Memory::upload));
    copied_ = uint(std::min<std::uint64_t>(expected_, ParameterBuffer::capacity));
    used_ = 0;
    const VkBufferCopy region{0, 0, copied_};
    vkCmdCopyBuffer(commands, staged_.back()->handle(), pool_.device().parameters().handle(), 1, &region);
    memory_barrier(commands, VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, everything);
}

void ParameterWriter::bind(VkCommandBuffer commands, VkPipelineBindPoint point, std::span<const std::byte> bytes) {
    const uint size = aligned_size(bytes.size());
    if (used_ + size > copied_) refill(commands);
    std::ranges::copy(bytes, staged_.back()->mapped().begin() + used_);
    Device& device = pool_.device();
    VkDescriptorSet set = device.parameters().set();
    vkCmdBindDescriptorSets(commands, point, device.pipelines().layout(), ParameterBuffer::set_number, 1, &set, 1,
                            &used_);
    used_ += size;
    expected_ -= size;
}

}  // namespace oriel::gpu
