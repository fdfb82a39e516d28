#include "engine/embedding.h"

#include "base/error.h"

namespace oriel::inline v1 {
namespace {

HostImage make_image(const VulkanImage& image) {
    if (image.image == VK_NULL_HANDLE) return {};
    if (image.offset.x < 0 || image.offset.y < 0) fail("an image's offset cannot be negative");
    if (image.layout_after == VK_IMAGE_LAYOUT_UNDEFINED || image.layout_after == VK_IMAGE_LAYOUT_PREINITIALIZED) {
        fail("an image cannot be left in an undefined or preinitialized layout");
    }
    return {image.image, image.format, image.layout_before, image.layout_after, image.layer, image.offset};
}

HostTarget make_target(const VulkanTarget& target, const Camera& camera) {
    const HostTarget result{make_image(target.color), make_image(target.depth)};
    check_formats(result);
    const bool has_planes = camera.near_plane && (camera.far_plane || camera.projection != Projection::orthographic);
    if (target.depth.image != VK_NULL_HANDLE && !has_planes) {
        fail(
            "a depth image means nothing with fitted clip planes; set the camera's near plane, and if it is "
            "orthographic, its far plane");
    }
    return result;
}

std::vector<gpu::Handshake::Semaphore> make_semaphores(const std::vector<VulkanSemaphore>& semaphores) {
    std::vector<gpu::Handshake::Semaphore> result;
    for (const auto& [semaphore, value] : semaphores) {
        if (semaphore == VK_NULL_HANDLE) fail("a semaphore of the frame is null");
        result.push_back({semaphore, value});
    }
    return result;
}

}  // namespace

DeviceInfo to_public(const gpu::DeviceInfo& info) {
    return {info.index,  info.name,         info.uuid,    info.driver,   info.vendor_id,
            info.is_cpu, info.memory_bytes, info.missing, info.hidden_by};
}

VulkanDevice to_public(gpu::Device& device) {
    return {.instance = device.instance().handle(),
            .physical_device = device.adapter().handle,
            .device = device.handle(),
            .queue_family = device.adapter().queue_family,
            .queue = device.timeline().queue(),
            .queue_mutex = device.timeline().queue_mutex(),
            .debug_utils = device.has_debug_utils()};
}

gpu::HostDevice make_host_device(const VulkanDevice& device) {
    if (device.instance == VK_NULL_HANDLE || device.physical_device == VK_NULL_HANDLE ||
        device.device == VK_NULL_HANDLE || device.queue == VK_NULL_HANDLE) {
        fail("adopting a device takes its instance, its physical device, itself and a queue, but one is null");
    }
    return {device.instance, device.physical_device, device.device,     device.queue_family,
            device.queue,    device.queue_mutex,     device.debug_utils};
}

HostFrame make_host_frame(const VulkanFrame& frame, std::span<const View> views) {
    if (frame.targets.size() > views.size()) {
        fail("the frame has {} targets for {} views", frame.targets.size(), views.size());
    }
    HostFrame result{.targets = std::vector<HostTarget>(views.size()),
                     .handshake = {make_semaphores(frame.waits), make_semaphores(frame.signals), frame.on_queued}};
    for (std::size_t index = 0; index < frame.targets.size(); ++index) {
        try {
            result.targets[index] = make_target(frame.targets[index], views[index].camera);
        } catch (const Error& error) {
            fail("view {}: {}", index, error.what());
        }
    }
    return result;
}

void offer_built_in_driver() {
    gpu::offer_built_in_driver();
}

DeviceInfo describe_device(VkPhysicalDevice device) {
    if (device == VK_NULL_HANDLE) fail("the physical device is null");
    return to_public(gpu::describe_adapter(device).info);
}

void enable_needed_features(VkPhysicalDeviceFeatures& core, VkPhysicalDeviceVulkan12Features& vulkan12,
                            VkPhysicalDeviceVulkan13Features& vulkan13) {
    gpu::Features features;
    features.v10.features = core;
    features.v12 = vulkan12;
    features.v13 = vulkan13;
    for (const auto& [name, flag] : features.needed()) *flag = VK_TRUE;
    core = features.v10.features;
    vulkan12 = features.v12;
    vulkan13 = features.v13;
}

}  // namespace oriel::inline v1
