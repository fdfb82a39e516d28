#include "gpu/resources.h"

#include <fmt/format.h>

#include "base/error.h"
#include "gpu/heap.h"
#include "gpu/vma.h"

namespace oriel::gpu {

BufferResource::BufferResource(Device& device, std::uint64_t size, Memory memory) : device_(device), size_(size) {
    const VkBufferCreateInfo buffer{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                    .size = size,
                                    .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                             VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                                             VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    VmaAllocationCreateInfo allocation{.usage = VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE};
    if (memory != Memory::device) {
        allocation = {.flags = VmaAllocationCreateFlags(VMA_ALLOCATION_CREATE_MAPPED_BIT) |
                               (memory == Memory::upload ? VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT
                                                         : VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT),
                      .usage = VMA_MEMORY_USAGE_AUTO_PREFER_HOST,
                      .requiredFlags = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT};
    }
    constexpr VkDeviceSize alignment = 64;
    VmaAllocationInfo result{};
    check(vmaCreateBufferWithAlignment(device.allocator(), &buffer, &allocation, alignment, &buffer_, &allocation_,
                                       &result),
          fmt::format("allocate {} bytes", size));
    mapped_ = static_cast<std::byte*>(result.pMappedData);
    const VkBufferDeviceAddressInfo address{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = buffer_};
    address_.value = vkGetBufferDeviceAddress(device.handle(), &address);
}

BufferResource::~BufferResource() {
    device_.timeline().defer([allocator = device_.allocator(), buffer = buffer_, allocation = allocation_] {
        vmaDestroyBuffer(allocator, buffer, allocation);
    });
}

ImageResource::ImageResource(Device& device, const ImageDescription& description)
    : device_(device), description_(description) {
    try {
        create();
    } catch (...) {
        destroy();
        throw;
    }
}

ImageResource::~ImageResource() {
    destroy();
}

void ImageResource::create() {
    const uvec2 size = description_.size;
    const uint limit = device_.adapter().properties.limits.maxImageDimension2D;
    if (size.x > limit || size.y > limit) {
        fail("an image of {}x{} is over this device's limit of {} a side", size.x, size.y, limit);
    }
    VkImageCreateInfo image{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = description_.depth > 1 ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
        .format = description_.format,
        .extent = {size.x, size.y, description_.depth},
        .mipLevels = description_.levels,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    if (description_.storage) image.usage |= VK_IMAGE_USAGE_STORAGE_BIT;
    const VmaAllocationCreateInfo allocation{.usage = VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE};
    check(vmaCreateImage(device_.allocator(), &image, &allocation, &image_, &allocation_, nullptr),
          fmt::format("allocate an image of {}x{}", size.x, size.y));

    Heap& heap = device_.heap();
    sampled_index_ = heap.add(Heap::sampled_images, add_view(0, description_.levels));
    for (uint level = 0; description_.storage && level < description_.levels; ++level) {
        storage_indices_.push_back(heap.add(Heap::storage_images, add_view(level, 1)));
    }
}

void ImageResource::destroy() {
    device_.timeline().defer([&device = device_, sampled = sampled_index_, storage = std::move(storage_indices_),
                              views = std::move(views_), image = image_, allocation = allocation_] {
        if (sampled != no_index) device.heap().remove(Heap::sampled_images, sampled);
        for (const uint index : storage) device.heap().remove(Heap::storage_images, index);
        for (VkImageView view : views) vkDestroyImageView(device.handle(), view, nullptr);
        vmaDestroyImage(device.allocator(), image, allocation);
    });
}

VkImageView ImageResource::add_view(uint first_level, uint levels) {
    const VkImageViewCreateInfo create{
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image_,
        .viewType = description_.depth > 1 ? VK_IMAGE_VIEW_TYPE_3D : VK_IMAGE_VIEW_TYPE_2D,
        .format = description_.format,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, first_level, levels, 0, 1}};
    VkImageView view = VK_NULL_HANDLE;
    check(vkCreateImageView(device_.handle(), &create, nullptr, &view), "create an image view");
    return views_.emplace_back(view);
}

VkImageSubresourceRange ImageResource::whole() const {
    return {VK_IMAGE_ASPECT_COLOR_BIT, 0, description_.levels, 0, 1};
}

VkBufferImageCopy ImageResource::copy_region(uint level, std::uint64_t buffer_offset) const {
    const uvec2 size = description_.level_size(level);
    return {.bufferOffset = buffer_offset,
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
            .imageExtent = {size.x, size.y, description_.depth}};
}

void ImageResource::initialize(VkCommandBuffer commands) const {
    const VkImageMemoryBarrier2 barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                        .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                        .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
                                        .oldLayout = VK_IMAGE_LAYOUT_UNDEFINED,
                                        .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                        .image = image_,
                                        .subresourceRange = whole()};
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(commands, &dependency);
}

}  // namespace oriel::gpu
