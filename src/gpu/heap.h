#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <vector>

#include "gpu/timeline.h"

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
/// When it is full it moves to a larger set with a new layout; indices stay as they are.
class Heap {
public:
    enum Binding : std::uint32_t { sampled_images, storage_images, samplers, binding_count };

    using Counts = std::array<std::uint32_t, binding_count>;

    Heap(VkDevice device, Timeline& timeline, const Counts& limits);
    ~Heap();
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;

    VkDescriptorSetLayout layout() const { return set_->layout; }
    VkDescriptorSet set() const { return set_->handle; }
    /// Changes whenever the layout does.
    const Counts& capacities() const { return capacities_; }

    std::uint32_t add(Binding binding, VkImageView view);
    /// No submission may still use it.
    void remove(Binding binding, std::uint32_t index);
    /// The index of such a sampler, made on first use.
    std::uint32_t sampler(const SamplerDescription& description);

private:
    struct Set {
        explicit Set(VkDevice device) : device(device) {}
        ~Set();
        Set(const Set&) = delete;
        Set& operator=(const Set&) = delete;

        VkDevice device;
        VkDescriptorSetLayout layout = VK_NULL_HANDLE;
        VkDescriptorPool pool = VK_NULL_HANDLE;
        VkDescriptorSet handle = VK_NULL_HANDLE;
    };

    void resize(const Counts& capacities);
    std::uint32_t insert(Binding binding, const VkDescriptorImageInfo& descriptor);
    void write(Binding binding, std::uint32_t index) const;

    VkDevice device_;
    Timeline& timeline_;
    Counts limits_;
    Counts capacities_{};
    std::shared_ptr<Set> set_;
    std::vector<VkDescriptorImageInfo> descriptors_[binding_count];  // all zero where free
    std::vector<std::uint32_t> free_[binding_count];
    std::map<SamplerDescription, std::pair<VkSampler, std::uint32_t>> samplers_;
};

}  // namespace oriel::gpu
