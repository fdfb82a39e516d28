#include "gpu/heap.h"

#include "base/error.h"

namespace oriel::gpu {
namespace {

// In the order of Heap::Binding.
constexpr VkDescriptorPoolSize capacities[] = {
    {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 32768},
    {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, 4096},
    {VK_DESCRIPTOR_TYPE_SAMPLER, 256},
};

}  // namespace

Heap::Heap(VkDevice device) : device_(device) {
    VkDescriptorSetLayoutBinding bindings[binding_count];
    VkDescriptorBindingFlags flags[binding_count];
    for (std::uint32_t i = 0; i < binding_count; ++i) {
        bindings[i] = {i, capacities[i].type, capacities[i].descriptorCount, VK_SHADER_STAGE_ALL, nullptr};
        flags[i] = VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT | VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT |
                   VK_DESCRIPTOR_BINDING_UPDATE_UNUSED_WHILE_PENDING_BIT;
    }
    const VkDescriptorSetLayoutBindingFlagsCreateInfo binding_flags{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO,
        .bindingCount = binding_count,
        .pBindingFlags = flags};
    const VkDescriptorSetLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                 .pNext = &binding_flags,
                                                 .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT,
                                                 .bindingCount = binding_count,
                                                 .pBindings = bindings};
    check(vkCreateDescriptorSetLayout(device, &layout, nullptr, &layout_), "lay out the descriptor heap");
    const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .flags = VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT,
                                          .maxSets = 1,
                                          .poolSizeCount = binding_count,
                                          .pPoolSizes = capacities};
    check(vkCreateDescriptorPool(device, &pool, nullptr, &pool_), "create the descriptor heap");
    const VkDescriptorSetAllocateInfo set{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                          .descriptorPool = pool_,
                                          .descriptorSetCount = 1,
                                          .pSetLayouts = &layout_};
    check(vkAllocateDescriptorSets(device, &set, &set_), "create the descriptor heap");

    // gpu/heap.glsl names these two by their indices.
    sampler({});
    sampler({.wrap_u = VK_SAMPLER_ADDRESS_MODE_REPEAT});
}

Heap::~Heap() {
    for (const auto& [description, entry] : samplers_) vkDestroySampler(device_, entry.first, nullptr);
    vkDestroyDescriptorPool(device_, pool_, nullptr);
    vkDestroyDescriptorSetLayout(device_, layout_, nullptr);
}

std::uint32_t Heap::add(Binding binding, VkImageView view) {
    return write(binding, {.imageView = view, .imageLayout = VK_IMAGE_LAYOUT_GENERAL});
}

void Heap::remove(Binding binding, std::uint32_t index) {
    free_[binding].push_back(index);
}

std::uint32_t Heap::sampler(const SamplerDescription& description) {
    if (const auto found = samplers_.find(description); found != samplers_.end()) return found->second.second;
    // Without mips, a level just above 0 still lets the minifying filter apply.
    const VkSamplerCreateInfo create{
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = description.magnify,
        .minFilter = description.minify,
        .mipmapMode = description.mips ? description.mip_mode : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = description.wrap_u,
        .addressModeV = description.wrap_v,
        .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .anisotropyEnable = description.anisotropy > 1,
        .maxAnisotropy = float(description.anisotropy),
        .maxLod = description.mips ? VK_LOD_CLAMP_NONE : 0.25f};
    VkSampler handle = VK_NULL_HANDLE;
    check(vkCreateSampler(device_, &create, nullptr, &handle), "create a sampler");
    const std::uint32_t index = write(samplers, {.sampler = handle});
    samplers_[description] = {handle, index};
    return index;
}

std::uint32_t Heap::write(Binding binding, const VkDescriptorImageInfo& descriptor) {
    if (free_[binding].empty()) {
        if (used_[binding] == capacities[binding].descriptorCount) {
            fail("more than {} textures are in use; merge some into atlases", used_[binding]);
        }
        free_[binding].push_back(used_[binding]++);
    }
    const std::uint32_t index = free_[binding].back();
    free_[binding].pop_back();
    const VkWriteDescriptorSet update{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                      .dstSet = set_,
                                      .dstBinding = binding,
                                      .dstArrayElement = index,
                                      .descriptorCount = 1,
                                      .descriptorType = capacities[binding].type,
                                      .pImageInfo = &descriptor};
    vkUpdateDescriptorSets(device_, 1, &update, 0, nullptr);
    return index;
}

}  // namespace oriel::gpu
