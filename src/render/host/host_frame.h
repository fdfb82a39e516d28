// The host's images, and how a frame's pictures reach them.
#pragma once

#include "gpu/resources.h"

namespace oriel {

struct HostImage {
    VkImage image = VK_NULL_HANDLE;  // null: there is none
    VkFormat format = VK_FORMAT_UNDEFINED;
    VkImageLayout layout_before = VK_IMAGE_LAYOUT_UNDEFINED;
    VkImageLayout layout_after = VK_IMAGE_LAYOUT_GENERAL;
    uint layer = 0;
    VkOffset2D offset{};
};

struct HostTarget {
    HostImage color;
    HostImage depth;
};

struct HostFrame {
    std::vector<HostTarget> targets;  // one for each view
    gpu::Handshake handshake;
};

/// A picture in the format of the image that it is for.
struct HostPicture {
    HostImage target;
    uvec2 size{0};
    gpu::SharedBuffer texels;
};

/// Throws unless pictures can be made in the images' formats.
void check_formats(const HostTarget& target);

/// Copies the pictures to their images, and gives every image of the frame its final layout. This is a submission of
/// its own, so that drawing need not wait for the host, and a frame that is drawn again still signals once.
void deliver(gpu::Device& device, const HostFrame& frame, std::span<const HostPicture> pictures);

}  // namespace oriel
