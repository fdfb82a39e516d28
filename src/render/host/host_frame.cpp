#include "render/host/host_frame.h"

#include <algorithm>

#include "base/error.h"

namespace oriel {
namespace {

VkImageAspectFlags aspects_of(VkFormat format) {
    switch (format) {
        case VK_FORMAT_R8G8B8A8_UNORM:
        case VK_FORMAT_R8G8B8A8_SRGB:
        case VK_FORMAT_B8G8R8A8_UNORM:
        case VK_FORMAT_B8G8R8A8_SRGB:
            return VK_IMAGE_ASPECT_COLOR_BIT;
        case VK_FORMAT_D32_SFLOAT:
            return VK_IMAGE_ASPECT_DEPTH_BIT;
        case VK_FORMAT_D32_SFLOAT_S8_UINT:
            return VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
        default:
            return 0;
    }
}

/// Each layer once, though views may share it.
std::vector<HostImage> distinct_layers(const HostFrame& frame) {
    std::vector<HostImage> layers;
    for (const HostTarget& target : frame.targets) {
        for (const HostImage& image : {target.color, target.depth}) {
            const auto same = [&](const HostImage& other) {
                return other.image == image.image && other.layer == image.layer;
            };
            if (image.image != VK_NULL_HANDLE && std::ranges::none_of(layers, same)) layers.push_back(image);
        }
    }
    return layers;
}

void change_layout(VkCommandBuffer commands, const HostImage& image, VkImageLayout from, VkImageLayout to) {
    const VkImageMemoryBarrier2 barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                        .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                        .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                        .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
                                        .oldLayout = from,
                                        .newLayout = to,
                                        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                        .image = image.image,
                                        .subresourceRange = {aspects_of(image.format), 0, 1, image.layer, 1}};
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(commands, &dependency);
}

}  // namespace

void check_formats(const HostTarget& target) {
    if (target.color.image != VK_NULL_HANDLE && aspects_of(target.color.format) != VK_IMAGE_ASPECT_COLOR_BIT) {
        fail("the colour image has format {}, but must be R8G8B8A8 or B8G8R8A8, UNORM or SRGB",
             int(target.color.format));
    }
    if (target.depth.image != VK_NULL_HANDLE && !(aspects_of(target.depth.format) & VK_IMAGE_ASPECT_DEPTH_BIT)) {
        fail("the depth image has format {}, but must be D32_SFLOAT or D32_SFLOAT_S8_UINT", int(target.depth.format));
    }
}

void deliver(gpu::Device& device, const HostFrame& frame, std::span<const HostPicture> pictures) {
    constexpr VkImageLayout receiving = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const std::vector<HostImage> layers = distinct_layers(frame);
    const auto record = [&](VkCommandBuffer commands) {
        for (const HostImage& image : layers) change_layout(commands, image, image.layout_before, receiving);
        for (const auto& [target, size, texels] : pictures) {
            const VkImageAspectFlags aspect = aspects_of(target.format) & ~VK_IMAGE_ASPECT_STENCIL_BIT;
            const VkBufferImageCopy region{.imageSubresource = {aspect, 0, target.layer, 1},
                                           .imageOffset = {target.offset.x, target.offset.y, 0},
                                           .imageExtent = {size.x, size.y, 1}};
            vkCmdCopyBufferToImage(commands, texels->handle(), target.image, receiving, 1, &region);
        }
        for (const HostImage& image : layers) change_layout(commands, image, receiving, image.layout_after);
    };
    device.timeline().submit(record, frame.handshake);
}

}  // namespace oriel
