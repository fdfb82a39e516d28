#pragma once

#include <oriel/vulkan.h>

#include <bit>
#include <cstring>

#include "gpu/resources.h"

namespace oriel::test {

constexpr Size target_size{32, 24};

/// A host's view of a device, with images that it can read back.
class Host {
public:
    explicit Host(const VulkanDevice& vulkan)
        : device_({vulkan.instance, vulkan.physical_device, vulkan.device, vulkan.queue_family, vulkan.queue,
                   vulkan.queue_mutex},
                  {}) {}
    ~Host() {
        for (const auto& [image, memory] : images_) {
            vkDestroyImage(device_.handle(), image, nullptr);
            vkFreeMemory(device_.handle(), memory, nullptr);
        }
    }
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;

    /// Of two layers, each twice as wide as a view.
    VulkanImage image(VkFormat format) {
        const VkImageCreateInfo create{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                       .imageType = VK_IMAGE_TYPE_2D,
                                       .format = format,
                                       .extent = {target_size.width * 2, target_size.height, 1},
                                       .mipLevels = 1,
                                       .arrayLayers = 2,
                                       .samples = VK_SAMPLE_COUNT_1_BIT,
                                       .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
        auto& [image, memory] = images_.emplace_back();
        gpu::check(vkCreateImage(device_.handle(), &create, nullptr, &image), "create an image");
        VkMemoryRequirements needs{};
        vkGetImageMemoryRequirements(device_.handle(), image, &needs);
        const VkMemoryAllocateInfo allocate{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                            .allocationSize = needs.size,
                                            .memoryTypeIndex = uint(std::countr_zero(needs.memoryTypeBits))};
        gpu::check(vkAllocateMemory(device_.handle(), &allocate, nullptr, &memory), "allocate");
        gpu::check(vkBindImageMemory(device_.handle(), image, memory, 0), "bind");
        return {.image = image, .format = format, .layout_after = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    }

    template <class Value>
    std::vector<Value> read(const VulkanImage& image, VkImageAspectFlags aspect, const gpu::Handshake& handshake = {}) {
        const gpu::BufferResource buffer(device_, target_size.width * target_size.height * 4, gpu::Memory::download);
        const VkBufferImageCopy region{.imageSubresource = {aspect, 0, image.layer, 1},
                                       .imageOffset = {image.offset.x, image.offset.y, 0},
                                       .imageExtent = {target_size.width, target_size.height, 1}};
        const auto copy = [&](VkCommandBuffer commands) {
            vkCmdCopyImageToBuffer(commands, image.image, image.layout_after, buffer.handle(), 1, &region);
        };
        device_.timeline().wait(device_.timeline().submit(copy, handshake));
        std::vector<Value> values(buffer.size() / sizeof(Value));
        std::memcpy(values.data(), buffer.mapped().data(), buffer.size());
        return values;
    }

private:
    gpu::Device device_;
    std::vector<std::pair<VkImage, VkDeviceMemory>> images_;
};

}  // namespace oriel::test
