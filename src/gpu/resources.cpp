#include "gpu/resources.h"

#include <fmt/format.h>

#include "base/error.h"
#include "gpu/heap.h"
#include "gpu/vma.h"

namespace oriel::gpu {
namespace {

VkBufferCreateInfo describe_buffer(std::uint64_t size) {
    return {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
            .size = size,
            .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                     VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                     VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
}

DeviceAddress address_of(const Device& device, VkBuffer buffer) {
    const VkBufferDeviceAddressInfo address{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = buffer};
    return {vkGetBufferDeviceAddress(device.handle(), &address)};
}

uint memory_types_for(const Device& device, const VkImportMemoryHostPointerInfoEXT& import) {
    const auto ask = reinterpret_cast<PFN_vkGetMemoryHostPointerPropertiesEXT>(
        vkGetDeviceProcAddr(device.handle(), "vkGetMemoryHostPointerPropertiesEXT"));
    VkMemoryHostPointerPropertiesEXT found{.sType = VK_STRUCTURE_TYPE_MEMORY_HOST_POINTER_PROPERTIES_EXT};
    return ask(device.handle(), import.handleType, import.pHostPointer, &found) == VK_SUCCESS ? found.memoryTypeBits
                                                                                              : 0;
}

/// A full GPU must say so: its work would be many times slower in the host's memory.
VmaAllocationCreateInfo on_device(const Device& device) {
    const bool has_own_memory = device.adapter().properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    return {.usage = VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE,
            .requiredFlags = has_own_memory ? VkMemoryPropertyFlags{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT} : 0};
}

}  // namespace

BufferResource::BufferResource(Device& device, std::uint64_t size, Memory memory) : device_(device), size_(size) {
    memory == Memory::exported ? allocate_external(describe_buffer(size), nullptr)
                               : allocate(describe_buffer(size), memory);
    address_ = address_of(device, buffer_);
}

BufferResource::BufferResource(Device& device, std::uint64_t size, std::shared_ptr<std::byte> imported)
    : device_(device), size_(size), imported_(std::move(imported)) {
    const VkImportMemoryHostPointerInfoEXT import{.sType = VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT,
                                                  .handleType = VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT,
                                                  .pHostPointer = imported_.get()};
    allocate_external(describe_buffer(size), &import);
    address_ = address_of(device, buffer_);
}

void BufferResource::allocate(const VkBufferCreateInfo& buffer, Memory memory) {
    VmaAllocationCreateInfo allocation = on_device(device_);
    if (memory != Memory::device) {
        allocation = {.flags = VmaAllocationCreateFlags(VMA_ALLOCATION_CREATE_MAPPED_BIT) |
                               (memory == Memory::upload ? VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT
                                                         : VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT),
                      .usage = VMA_MEMORY_USAGE_AUTO_PREFER_HOST,
                      .requiredFlags = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT};
    }
    constexpr VkDeviceSize alignment = 64;
    VmaAllocationInfo result{};
    check(vmaCreateBufferWithAlignment(device_.allocator(), &buffer, &allocation, alignment, &buffer_, &allocation_,
                                       &result),
          fmt::format("allocate {} bytes", size_));
    mapped_ = static_cast<std::byte*>(result.pMappedData);
}

void BufferResource::allocate_external(VkBufferCreateInfo buffer, const VkImportMemoryHostPointerInfoEXT* import) {
    const VkExternalMemoryHandleTypeFlags handle_type =
        import ? import->handleType : VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;
    const VkExternalMemoryBufferCreateInfo external{.sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO,
                                                    .handleTypes = handle_type};
    buffer.pNext = &external;
    const std::string action = fmt::format("allocate {} bytes to share", size_);
    check(vkCreateBuffer(device_.handle(), &buffer, nullptr, &buffer_), action);
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device_.handle(), buffer_, &needs);
    if (import) needs = {size_, 0, needs.memoryTypeBits & memory_types_for(device_, *import)};

    const VkExportMemoryAllocateInfo exported{.sType = VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
                                              .handleTypes = handle_type};
    const VkMemoryDedicatedAllocateInfo dedicated{
        .sType = VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO, .pNext = &exported, .buffer = buffer_};
    const VkMemoryAllocateFlagsInfo flags{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                          .pNext = import ? static_cast<const void*>(import) : &dedicated,
                                          .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo allocation{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .pNext = &flags, .allocationSize = needs.size};
    const VmaAllocationCreateInfo kind{.requiredFlags = import ? VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
                                                               : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
    VkResult result =
        vmaFindMemoryTypeIndex(device_.allocator(), needs.memoryTypeBits, &kind, &allocation.memoryTypeIndex);
    if (result == VK_SUCCESS) result = vkAllocateMemory(device_.handle(), &allocation, nullptr, &external_);
    if (result == VK_SUCCESS) result = vkBindBufferMemory(device_.handle(), buffer_, external_, 0);
    if (result != VK_SUCCESS) {
        vkDestroyBuffer(device_.handle(), buffer_, nullptr);
        vkFreeMemory(device_.handle(), external_, nullptr);
    }
    check(result, action);
    exported_size_ = import ? 0 : needs.size;
    device_.exported_bytes += exported_size_;
}

std::pair<int, std::uint64_t> BufferResource::export_file() const {
    const VkMemoryGetFdInfoKHR wanted{.sType = VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR,
                                      .memory = external_,
                                      .handleType = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT};
    const auto get_file =
        reinterpret_cast<PFN_vkGetMemoryFdKHR>(vkGetDeviceProcAddr(device_.handle(), "vkGetMemoryFdKHR"));
    int file = -1;
    check(get_file(device_.handle(), &wanted, &file), "export memory");
    return {file, exported_size_};
}

BufferResource::~BufferResource() {
    if (exported_size_ != 0) {
        vkDestroyBuffer(device_.handle(), buffer_, nullptr);
        vkFreeMemory(device_.handle(), external_, nullptr);
        device_.exported_bytes -= exported_size_;
        return;
    }
    device_.timeline().defer(
        [&device = device_, buffer = buffer_, allocation = allocation_, external = external_, imported = imported_] {
            vmaDestroyBuffer(device.allocator(), buffer, allocation);
            if (external != VK_NULL_HANDLE) vkFreeMemory(device.handle(), external, nullptr);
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
        fail_for_size("an image of {}x{} is over this device's limit of {} a side", size.x, size.y, limit);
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
    const VmaAllocationCreateInfo allocation = on_device(device_);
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
