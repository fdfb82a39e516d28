#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "gpu/check.h"

namespace oriel::gpu {

/// Lets instances that others make see that lavapipe too.
void offer_built_in_driver();

/// A Vulkan instance that sees the system's drivers and the lavapipe installed beside the loader.
class Instance {
public:
    explicit Instance(bool validation);
    /// Borrows the host's.
    explicit Instance(VkInstance borrowed) : instance_(borrowed), borrowed_(true) {}
    ~Instance();
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;

    /// Null if there is no driver at all.
    VkInstance handle() const { return instance_; }
    std::vector<VkPhysicalDevice> physical_devices() const;
    std::vector<std::string> take_messages();

private:
    static VkBool32 VKAPI_CALL collect(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                       VkDebugUtilsMessageTypeFlagsEXT type,
                                       const VkDebugUtilsMessengerCallbackDataEXT* data, void* self);

    VkInstance instance_ = VK_NULL_HANDLE;
    bool borrowed_ = false;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
    std::mutex mutex_;
    std::vector<std::string> messages_;
};

}  // namespace oriel::gpu
