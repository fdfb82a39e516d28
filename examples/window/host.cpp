#include "host.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <stdexcept>

namespace {

/// Calls one of Vulkan's listing functions, for the count and then for the items.
template <class Item, class Function, class... Arguments>
std::vector<Item> list(Function function, Arguments... arguments) {
    std::uint32_t count = 0;
    function(arguments..., &count, nullptr);
    std::vector<Item> items(count);
    function(arguments..., &count, items.data());
    return items;
}

std::optional<std::uint32_t> find_family(VkPhysicalDevice device, VkSurfaceKHR surface) {
    const auto families = list<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, device);
    for (std::uint32_t index = 0; index < families.size(); ++index) {
        constexpr VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
        VkBool32 presents = VK_FALSE;
        vkGetPhysicalDeviceSurfaceSupportKHR(device, index, surface, &presents);
        if (presents && (families[index].queueFlags & needed) == needed) return index;
    }
    return std::nullopt;
}

VkSurfaceFormatKHR choose_format(const Host& host) {
    for (const VkSurfaceFormatKHR& offer :
         list<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR, host.vulkan.physical_device, host.surface)) {
        for (const VkFormat format :
             {VK_FORMAT_B8G8R8A8_SRGB, VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_R8G8B8A8_UNORM}) {
            if (offer.format == format && offer.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) return offer;
        }
    }
    throw std::runtime_error("the window takes no 8-bit sRGB pictures");
}

}  // namespace

void check(VkResult result, const char* action) {
    if (result < 0) throw std::runtime_error(std::string("could not ") + action + ": error " + std::to_string(result));
}

Host::Host(const char* title, oriel::Size size) {
    oriel::offer_built_in_driver();
    glfwInitVulkanLoader(vkGetInstanceProcAddr);
    if (!glfwInit()) throw std::runtime_error("there is no display to open a window on");
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    window = glfwCreateWindow(int(size.width), int(size.height), title, nullptr, nullptr);
    if (window == nullptr) throw std::runtime_error("could not open a window");
    create_instance();
    check(glfwCreateWindowSurface(vulkan.instance, window, nullptr, &surface), "create a surface");
    choose_device();
    create_device();
}

Host::~Host() {
    vkDestroyDevice(vulkan.device, nullptr);
    vkDestroySurfaceKHR(vulkan.instance, surface, nullptr);
    vkDestroyInstance(vulkan.instance, nullptr);
    glfwTerminate();
}

void Host::create_instance() {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo create{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    create.ppEnabledExtensionNames = glfwGetRequiredInstanceExtensions(&create.enabledExtensionCount);
    if (create.ppEnabledExtensionNames == nullptr) throw std::runtime_error("no Vulkan driver can draw to a window");
    check(vkCreateInstance(&create, nullptr, &vulkan.instance), "start Vulkan");
}

void Host::choose_device() {
    for (VkPhysicalDevice device : list<VkPhysicalDevice>(vkEnumeratePhysicalDevices, vulkan.instance)) {
        const oriel::DeviceInfo info = oriel::describe_device(device);
        const std::optional<std::uint32_t> family = find_family(device, surface);
        if (!family || !info.missing.empty()) continue;
        vulkan.physical_device = device;
        vulkan.queue_family = *family;
        if (!info.is_cpu) return;
    }
    if (vulkan.physical_device == VK_NULL_HANDLE) throw std::runtime_error("no device can run Oriel in this window");
}

void Host::create_device() {
    VkPhysicalDeviceVulkan13Features v13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features v12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &v13};
    VkPhysicalDeviceFeatures core{};
    oriel::enable_needed_features(core, v12, v13);

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = vulkan.queue_family,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const char* extension = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    const VkDeviceCreateInfo create{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                    .pNext = &v12,
                                    .queueCreateInfoCount = 1,
                                    .pQueueCreateInfos = &queue,
                                    .enabledExtensionCount = 1,
                                    .ppEnabledExtensionNames = &extension,
                                    .pEnabledFeatures = &core};
    check(vkCreateDevice(vulkan.physical_device, &create, nullptr, &vulkan.device), "open the device");
    vkGetDeviceQueue(vulkan.device, vulkan.queue_family, 0, &vulkan.queue);
    vulkan.queue_mutex = std::make_shared<std::mutex>();
}

VkSemaphore Host::create_semaphore() const {
    const VkSemaphoreCreateInfo create{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VkSemaphore semaphore = VK_NULL_HANDLE;
    check(vkCreateSemaphore(vulkan.device, &create, nullptr, &semaphore), "create a semaphore");
    return semaphore;
}

void Host::wait_idle() const {
    const std::scoped_lock lock(*vulkan.queue_mutex);
    vkDeviceWaitIdle(vulkan.device);
}

oriel::Size Host::window_size() const {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    return {std::uint32_t(width), std::uint32_t(height)};
}

Swapchain::Swapchain(const Host& host) : size(host.window_size()), host_(host) {
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): Vulkan fills it in.
    VkSurfaceCapabilitiesKHR limits{};
    check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(host.vulkan.physical_device, host.surface, &limits),
          "ask about the window");
    size = {std::clamp(size.width, limits.minImageExtent.width, limits.maxImageExtent.width),
            std::clamp(size.height, limits.minImageExtent.height, limits.maxImageExtent.height)};
    const VkSurfaceFormatKHR format = choose_format(host);
    format_ = format.format;
    const VkSwapchainCreateInfoKHR create{.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                          .surface = host.surface,
                                          .minImageCount = limits.minImageCount,
                                          .imageFormat = format.format,
                                          .imageColorSpace = format.colorSpace,
                                          .imageExtent = {size.width, size.height},
                                          .imageArrayLayers = 1,
                                          .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                          .preTransform = limits.currentTransform,
                                          .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                          .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                          .clipped = VK_TRUE};
    check(vkCreateSwapchainKHR(host.vulkan.device, &create, nullptr, &handle_), "create a swapchain");
    images_ = list<VkImage>(vkGetSwapchainImagesKHR, host.vulkan.device, handle_);
    drawn_.resize(images_.size());
    for (VkSemaphore& semaphore : drawn_) semaphore = host.create_semaphore();
    for (VkSemaphore& semaphore : acquired_) semaphore = host.create_semaphore();
}

Swapchain::~Swapchain() {
    host_.wait_idle();
    vkDestroySwapchainKHR(host_.vulkan.device, handle_, nullptr);
    for (VkSemaphore semaphore : drawn_) vkDestroySemaphore(host_.vulkan.device, semaphore, nullptr);
    for (VkSemaphore semaphore : acquired_) vkDestroySemaphore(host_.vulkan.device, semaphore, nullptr);
}

std::optional<oriel::VulkanFrame> Swapchain::acquire() {
    constexpr std::uint64_t a_minute = 60'000'000'000;
    std::swap(acquired_[0], acquired_[1]);
    const VkResult result =
        vkAcquireNextImageKHR(host_.vulkan.device, handle_, a_minute, acquired_[0], VK_NULL_HANDLE, &image_);
    if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_TIMEOUT) return std::nullopt;
    check(result, "acquire an image");
    const oriel::VulkanImage color{
        .image = images_[image_], .format = format_, .layout_after = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
    return oriel::VulkanFrame{.targets = {{.color = color}}, .waits = {{acquired_[0]}}, .signals = {{drawn_[image_]}}};
}

bool Swapchain::present() {
    const VkPresentInfoKHR present{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                   .waitSemaphoreCount = 1,
                                   .pWaitSemaphores = &drawn_[image_],
                                   .swapchainCount = 1,
                                   .pSwapchains = &handle_,
                                   .pImageIndices = &image_};
    const std::scoped_lock lock(*host_.vulkan.queue_mutex);
    const VkResult result = vkQueuePresentKHR(host_.vulkan.queue, &present);
    if (result != VK_ERROR_OUT_OF_DATE_KHR) check(result, "present");
    return result == VK_SUCCESS;
}
