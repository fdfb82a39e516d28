// Memory that outlives a frame. A resource may be dropped at any time: its memory and its heap indices are freed once
// all that has been submitted is done.
#pragma once

#include <span>

#include "base/shared.h"
#include "gpu/device.h"

struct VmaAllocation_T;

namespace oriel::gpu {

/// Exported memory is an exception. It is made and freed at once, on any thread and without the device's mutex, so it
/// must be held until the device is done with it.
enum class Memory { device, upload, download, exported };

/// What imported memory, and its size, must be a multiple of. Vulkan lets no device ask for more.
constexpr std::uint64_t import_alignment = 1 << 16;

class BufferResource {
public:
    BufferResource(Device& device, std::uint64_t size, Memory memory = Memory::device);
    /// Over memory of the process, if the device `imports`.
    BufferResource(Device& device, std::uint64_t size, std::shared_ptr<std::byte> imported);
    ~BufferResource();
    BufferResource(const BufferResource&) = delete;
    BufferResource& operator=(const BufferResource&) = delete;

    VkBuffer handle() const { return buffer_; }
    std::uint64_t size() const { return size_; }
    DeviceAddress address() const { return address_; }
    /// The bytes as the host sees them. Only upload and download memory has any.
    std::span<std::byte> mapped() const { return {mapped_, size_}; }
    /// For exported memory: a new file descriptor for it, and the size of its allocation.
    std::pair<int, std::uint64_t> export_file() const;

private:
    void allocate(const VkBufferCreateInfo& buffer, Memory memory);
    /// Gives it memory of its own, which is `import` or else can be exported.
    void allocate_external(VkBufferCreateInfo buffer, const VkImportMemoryHostPointerInfoEXT* import);

    Device& device_;
    std::uint64_t size_;
    VkBuffer buffer_ = VK_NULL_HANDLE;
    VmaAllocation_T* allocation_ = nullptr;
    VkDeviceMemory external_ = VK_NULL_HANDLE;
    std::shared_ptr<std::byte> imported_;
    std::uint64_t exported_size_ = 0;
    DeviceAddress address_;
    std::byte* mapped_ = nullptr;
};

struct ImageDescription {
    VkFormat format = VK_FORMAT_UNDEFINED;
    uvec2 size{0};
    uint levels = 1;
    bool storage = true;  // shaders may write it
    uint depth = 1;       // more makes it a volume, of one level

    bool operator==(const ImageDescription&) const = default;
    uvec2 level_size(uint level) const { return glm::max(size >> level, 1u); }
};

/// An image in the bindless heap. The graph or the uploader that first uses it gives it its layout.
class ImageResource {
public:
    ImageResource(Device& device, const ImageDescription& description);
    ~ImageResource();
    ImageResource(const ImageResource&) = delete;
    ImageResource& operator=(const ImageResource&) = delete;

    VkImage handle() const { return image_; }
    const ImageDescription& description() const { return description_; }
    /// Into `textures`, with all levels.
    uint sampled_index() const { return sampled_index_; }
    /// Into `images`.
    uint storage_index(uint level) const { return storage_indices_.at(level); }

    VkImageSubresourceRange whole() const;
    VkBufferImageCopy copy_region(uint level, std::uint64_t buffer_offset) const;
    /// Moves it to the general layout, discarding what it holds.
    void initialize(VkCommandBuffer commands) const;

    bool initialized = false;

private:
    void create();
    void destroy();
    VkImageView add_view(uint first_level, uint levels);

    static constexpr uint no_index = ~0u;

    Device& device_;
    ImageDescription description_;
    VkImage image_ = VK_NULL_HANDLE;
    VmaAllocation_T* allocation_ = nullptr;
    std::vector<VkImageView> views_;
    uint sampled_index_ = no_index;
    std::vector<uint> storage_indices_;
};

using SharedBuffer = std::shared_ptr<BufferResource>;
using SharedImage = std::shared_ptr<ImageResource>;

}  // namespace oriel::gpu
