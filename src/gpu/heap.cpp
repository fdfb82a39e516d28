#include "gpu/heap.h"

#include <utility>

#include "base/error.h"

namespace oriel::gpu {
namespace {

// In the order of Heap::Binding.
constexpr VkDescriptorType types[] = {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
                                      VK_DESCRIPTOR_TYPE_SAMPLER};
// Growing makes every pipeline again, so it should be rare; but lavapipe pays for every slot at start-up.
constexpr Heap::Counts first_capacities = {32768, 4096, 256};
constexpr std::uint64_t growth = 4;

}  // namespace

Heap::Heap(VkDevice device, Timeline& timeline, const Counts& limits)
    : device_(device), timeline_(timeline), limits_(limits) {
    resize(first_capacities);
    // gpu/heap.glsl names these two by their indices.
    sampler({});
    sampler({.wrap_u = VK_SAMPLER_ADDRESS_MODE_REPEAT});
    sampler({.wrap_u = VK_SAMPLER_ADDRESS_MODE_REPEAT, .wrap_v = VK_SAMPLER_ADDRESS_MODE_REPEAT});
}

Heap::~Heap() {
    for (const auto& [description, entry] : samplers_) vkDestroySampler(device_, entry.first, nullptr);
}

Heap::Set::~Set() {
    vkDestroyDescriptorPool(device, pool, nullptr);
    vkDestroyDescriptorSetLayout(device, layout, nullptr);
}

void Heap::resize(const Counts& capacities) {
    auto larger = std::make_shared<Set>(device_);
    VkDescriptorPoolSize sizes[binding_count];
    VkDescriptorSetLayoutBinding bindings[binding_count];
    VkDescriptorBindingFlags flags[binding_count];
    for (std::uint32_t i = 0; i < binding_count; ++i) {
        sizes[i] = {types[i], capacities[i]};
        bindings[i] = {i, types[i], capacities[i], VK_SHADER_STAGE_ALL, nullptr};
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
    check(vkCreateDescriptorSetLayout(device_, &layout, nullptr, &larger->layout), "lay out the descriptor heap");
    const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .flags = VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT,
                                          .maxSets = 1,
                                          .poolSizeCount = binding_count,
                                          .pPoolSizes = sizes};
    check(vkCreateDescriptorPool(device_, &pool, nullptr, &larger->pool), "create the descriptor heap");
    const VkDescriptorSetAllocateInfo set{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                          .descriptorPool = larger->pool,
                                          .descriptorSetCount = 1,
                                          .pSetLayouts = &larger->layout};
    check(vkAllocateDescriptorSets(device_, &set, &larger->handle), "create the descriptor heap");

    timeline_.defer([smaller = std::exchange(set_, larger)] {});
    capacities_ = capacities;
    for (const Binding binding : {sampled_images, storage_images, samplers}) {
        for (std::uint32_t index = 0; index < descriptors_[binding].size(); ++index) {
            const VkDescriptorImageInfo& descriptor = descriptors_[binding][index];
            if (descriptor.imageView != VK_NULL_HANDLE || descriptor.sampler != VK_NULL_HANDLE) write(binding, index);
        }
    }
}

std::uint32_t Heap::add(Binding binding, VkImageView view) {
    return insert(binding, {.imageView = view, .imageLayout = VK_IMAGE_LAYOUT_GENERAL});
}

void Heap::remove(Binding binding, std::uint32_t index) {
    descriptors_[binding][index] = {};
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
        .addressModeW = description.wrap_v,
        .anisotropyEnable = description.anisotropy > 1,
        .maxAnisotropy = float(description.anisotropy),
        .maxLod = description.mips ? VK_LOD_CLAMP_NONE : 0.25f};
    VkSampler handle = VK_NULL_HANDLE;
    check(vkCreateSampler(device_, &create, nullptr, &handle), "create a sampler");
    const std::uint32_t index = insert(samplers, {.sampler = handle});
    samplers_[description] = {handle, index};
    return index;
}

std::uint32_t Heap::insert(Binding binding, const VkDescriptorImageInfo& descriptor) {
    if (free_[binding].empty()) {
        const auto used = std::uint32_t(descriptors_[binding].size());
        if (used >= limits_[binding]) {
            fail("more than {} textures are in use, which is this device's limit; merge some into atlases", used);
        }
        if (used == capacities_[binding]) {
            Counts larger = capacities_;
            larger[binding] = std::uint32_t(std::min<std::uint64_t>(used * growth, limits_[binding]));
            resize(larger);
        }
        descriptors_[binding].emplace_back();
        free_[binding].push_back(used);
    }
    const std::uint32_t index = free_[binding].back();
    free_[binding].pop_back();
    descriptors_[binding][index] = descriptor;
    write(binding, index);
    return index;
}

void Heap::write(Binding binding, std::uint32_t index) const {
    const VkWriteDescriptorSet update{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                      .dstSet = set_->handle,
                                      .dstBinding = binding,
                                      .dstArrayElement = index,
                                      .descriptorCount = 1,
                                      .descriptorType = types[binding],
                                      .pImageInfo = &descriptors_[binding][index]};
    vkUpdateDescriptorSets(device_, 1, &update, 0, nullptr);
}

}  // namespace oriel::gpu
