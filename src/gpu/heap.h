#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <vector>

#include "gpu/check.h"

namespace oriel::gpu {

struct SamplerDescription {
    VkFilter magnify = VK_FILTER_LINEAR;
    VkFilter minify = VK_FILTER_LINEAR;
    VkSamplerMipmapMode mip_mode = VK_SAMPLER_MIPMAP_MODE_LINEAR;
    VkSamplerAddressMode wrap_u = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    VkSamplerAddressMode wrap_v = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    bool mips = true;
    std::uint32_t anisotropy = 1;

    auto operator<=>(const SamplerDescription&) const = default;
};

/// The one descriptor set, declared to shaders in gpu/heap.glsl. Images are always in the general layout.
class Heap {
public:
    enum Binding : std::uint32_t { sampled_images, storage_images, samplers, binding_count };

    explicit Heap(VkDevice device);
    ~Heap();
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;

    VkDescriptorSetLayout layout() const { return layout_; }
    VkDescriptorSet set() const { return set_; }

    std::uint32_t add(Binding binding, VkImageView view);
    void remove(Binding binding, std::uint32_t index);
    /// The index of such a sampler, made on first use.
    std::uint32_t sampler(const SamplerDescription& description);

private:
    std::uint32_t write(Binding binding, const VkDescriptorImageInfo& descriptor);

    VkDevice device_;
    VkDescriptorSetLayout layout_ = VK_NULL_HANDLE;
    VkDescriptorPool pool_ = VK_NULL_HANDLE;
    VkDescriptorSet set_ = VK_NULL_HANDLE;
    std::uint32_t used_[binding_count] = {};
    std::vector<std::uint32_t> free_[binding_count];
    std::map<SamplerDescription, std::pair<VkSampler, std::uint32_t>> samplers_;
};

}  // namespace oriel::gpu
