// What any Vulkan program has: a window, a device and a swapchain. Oriel only says which features to turn on.
#pragma once

#include <oriel/vulkan.h>

struct GLFWwindow;

void check(VkResult result, const char* action);

class Host {
public:
    Host(const char* title, oriel::Size size);
    ~Host();
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;

    VkSemaphore create_semaphore() const;
    void wait_idle() const;
    oriel::Size window_size() const;

    GLFWwindow* window = nullptr;
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    oriel::VulkanDevice vulkan;

private:
    void create_instance();
    void choose_device();
    void create_device();
};

/// Made for the window's present size. The engine must have no frame for it pending when it is destroyed.
class Swapchain {
public:
    explicit Swapchain(const Host& host);
    ~Swapchain();
    Swapchain(const Swapchain&) = delete;
    Swapchain& operator=(const Swapchain&) = delete;

    /// The next image, with the semaphores around it; nothing if the swapchain must be made again. Call it when the
    /// frame two before is ready, whose semaphore it reuses.
    std::optional<oriel::VulkanFrame> acquire();
    /// Shows that image. False if the swapchain must be made again.
    bool present();

    oriel::Size size;

private:
    const Host& host_;
    VkSwapchainKHR handle_ = VK_NULL_HANDLE;
    VkFormat format_ = VK_FORMAT_UNDEFINED;
    std::vector<VkImage> images_;
    std::vector<VkSemaphore> drawn_;  // one for each image
    std::array<VkSemaphore, 2> acquired_{};
    std::uint32_t image_ = 0;
};
