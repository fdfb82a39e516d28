#include "editor/window.h"

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <imgui_impl_glfw.h>
#include <imgui_internal.h>
#include <oriel/vulkan.h>

#include <algorithm>
#include <utility>

#include "editor/input.h"
#include "editor/theme.h"

namespace oriel::editor {
namespace {

void check(VkResult result) {
    if (result < 0) throw Error(fmt::format("the editor's window failed with the Vulkan error {}", int(result)));
}

std::string glfw_error() {
    const char* text = nullptr;
    glfwGetError(&text);
    return text ? text : "no reason given";
}

[[noreturn]] void fail_for_display(const std::string& reason) {
    throw Error(
        fmt::format("the editor needs a display, and cannot open one ({}). To draw a scene without one, use "
                    "`oriel render`.",
                    reason));
}

/// With a queue family that can draw and present; a GPU before a CPU.
std::optional<std::pair<VkPhysicalDevice, std::uint32_t>> choose_device(VkInstance instance, VkSurfaceKHR surface) {
    std::uint32_t count = 0;
    vkEnumeratePhysicalDevices(instance, &count, nullptr);
    std::vector<VkPhysicalDevice> devices(count);
    vkEnumeratePhysicalDevices(instance, &count, devices.data());
    std::ranges::stable_partition(devices, [](VkPhysicalDevice device) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(device, &properties);
        return properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
    });
    for (VkPhysicalDevice device : devices) {
        vkGetPhysicalDeviceQueueFamilyProperties(device, &count, nullptr);
        std::vector<VkQueueFamilyProperties> families(count);
        vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
        for (std::uint32_t family = 0; family < count; ++family) {
            VkBool32 presents = VK_FALSE;
            vkGetPhysicalDeviceSurfaceSupportKHR(device, family, surface, &presents);
            if (presents && (families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT)) return std::pair(device, family);
        }
    }
    return {};
}

}  // namespace

Window::Window() {
    try {
        open();
    } catch (...) {
        close();
        throw;
    }
}

Window::~Window() {
    close();
}

void Window::open() {
    offer_built_in_driver();
    glfwInitVulkanLoader(vkGetInstanceProcAddr);
    // Wayland's library complains on standard error if it is tried in vain.
    if (!std::getenv("WAYLAND_DISPLAY")) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    if (!glfwInit()) fail_for_display(glfw_error());
    ImVec2 size(1600, 950);
    float scale = 1;
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        int width = 0;
        int height = 0;
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &width, &height);
        scale = ImGui_ImplGlfw_GetContentScaleForMonitor(monitor);
        size = ImMin(size * scale, ImVec2(float(width), float(height)));
    }
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    window_ = glfwCreateWindow(int(size.x), int(size.y), "Oriel", nullptr, nullptr);
    if (!window_) fail_for_display(glfw_error());
    glfwSetWindowSizeLimits(window_, int(640 * scale), int(400 * scale), GLFW_DONT_CARE, GLFW_DONT_CARE);
    listen();
    open_device();
    fit_swapchain();

    ImGui::CreateContext();
    apply_theme(scale);
    ImGui_ImplGlfw_InitForVulkan(window_, true);
    vulkan_.ImageCount = std::max(swapchain_.ImageCount, vulkan_.MinImageCount);
    vulkan_.PipelineInfoMain.RenderPass = swapchain_.RenderPass;
    ImGui_ImplVulkan_Init(&vulkan_);
}

void Window::listen() {
    glfwSetWindowUserPointer(window_, &events_);
    static constexpr auto events_of = [](GLFWwindow* window) {
        return static_cast<Events*>(glfwGetWindowUserPointer(window));
    };
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { events_of(window)->any = true; });
    glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* window, int, int) { events_of(window)->any = true; });
    glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) { events_of(window)->wants_to_close = true; });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        std::copy_n(paths, count, std::back_inserter(events_of(window)->dropped));
    });
}

void Window::open_device() {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo instance{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    instance.ppEnabledExtensionNames = glfwGetRequiredInstanceExtensions(&instance.enabledExtensionCount);
    if (!instance.ppEnabledExtensionNames) fail_for_display("no Vulkan driver can show a window; see `oriel doctor`");
    check(vkCreateInstance(&instance, nullptr, &vulkan_.Instance));
    check(glfwCreateWindowSurface(vulkan_.Instance, window_, nullptr, &swapchain_.Surface));
    const auto chosen = choose_device(vulkan_.Instance, swapchain_.Surface);
    if (!chosen) fail_for_display("no Vulkan device can present to it");
    std::tie(vulkan_.PhysicalDevice, vulkan_.QueueFamily) = *chosen;

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = vulkan_.QueueFamily,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const char* extension = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    const VkDeviceCreateInfo device{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                    .queueCreateInfoCount = 1,
                                    .pQueueCreateInfos = &queue,
                                    .enabledExtensionCount = 1,
                                    .ppEnabledExtensionNames = &extension};
    check(vkCreateDevice(vulkan_.PhysicalDevice, &device, nullptr, &vulkan_.Device));
    vkGetDeviceQueue(vulkan_.Device, vulkan_.QueueFamily, 0, &vulkan_.Queue);
    vulkan_.ApiVersion = application.apiVersion;
    vulkan_.DescriptorPoolSize = 32;
    vulkan_.MinImageCount = 2;
    vulkan_.CheckVkResultFn = check;

    // Pictures and colours are already encoded as sRGB.
    const VkFormat formats[] = {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM};
    swapchain_.SurfaceFormat = ImGui_ImplVulkanH_SelectSurfaceFormat(
        vulkan_.PhysicalDevice, swapchain_.Surface, formats, std::size(formats), VK_COLOR_SPACE_SRGB_NONLINEAR_KHR);
    swapchain_.PresentMode = VK_PRESENT_MODE_FIFO_KHR;
}

void Window::close() {
    if (vulkan_.Device) vkDeviceWaitIdle(vulkan_.Device);
    if (ImGui::GetCurrentContext()) {
        release_picture();
        if (ImGui::GetIO().BackendRendererUserData) ImGui_ImplVulkan_Shutdown();
        ImGui_ImplGlfw_Shutdown();
        ImGui::DestroyContext();
    }
    if (swapchain_.Swapchain) ImGui_ImplVulkanH_DestroyWindow(vulkan_.Instance, vulkan_.Device, &swapchain_, nullptr);
    if (vulkan_.Device) vkDestroyDevice(vulkan_.Device, nullptr);
    if (swapchain_.Surface) vkDestroySurfaceKHR(vulkan_.Instance, swapchain_.Surface, nullptr);
    if (vulkan_.Instance) vkDestroyInstance(vulkan_.Instance, nullptr);
    glfwTerminate();
}

Window::Events Window::wait(double seconds) {
    const ImVector<ImGuiInputEvent>& queue = ImGui::GetCurrentContext()->InputEventsQueue;
    seconds > 0 && queue.empty() ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
    events_.any |= !queue.empty() || events_.wants_to_close || !events_.dropped.empty();
    return std::exchange(events_, {});
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

void Window::release_picture() {
    if (!picture_) return;
    // Each frame is waited for, so none still reads it.
    picture_->UnusedFrames = int(vulkan_.ImageCount);
    picture_->WantDestroyNextFrame = true;
    picture_->SetStatus(ImTextureStatus_WantDestroy);
    ImGui_ImplVulkan_UpdateTexture(picture_.get());
    picture_.reset();
}

void Window::set_picture(const Pictures& pictures) {
    release_picture();
    picture_ = std::make_unique<ImTextureData>();
    picture_->Create(ImTextureFormat_RGBA32, int(pictures.size.width), int(pictures.size.height));
    std::ranges::copy(pictures.display, picture_->Pixels);
    picture_->SetStatus(ImTextureStatus_WantCreate);
    ImGui_ImplVulkan_UpdateTexture(picture_.get());
}

std::optional<ImTextureRef> Window::picture() const {
    return picture_ ? std::optional(picture_->GetTexRef()) : std::nullopt;
}

bool Window::fit_swapchain() {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window_, &width, &height);
    if (width == 0 || height == 0) return false;
    if (std::exchange(is_swapchain_outdated_, false) || width != swapchain_.Width || height != swapchain_.Height) {
        ImGui_ImplVulkanH_CreateOrResizeWindow(vulkan_.Instance, vulkan_.PhysicalDevice, vulkan_.Device, &swapchain_,
                                               vulkan_.QueueFamily, nullptr, width, height, vulkan_.MinImageCount, 0);
    }
    return true;
}

void Window::draw(const std::function<void()>& interface) {
    const bool is_visible = fit_swapchain();
    ImGui_ImplVulkan_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    begin_interface_frame();
    interface();
    ImGui::Render();
    // The window may have changed its size again, before GLFW has heard of it.
    const ImDrawData& data = *ImGui::GetDrawData();
    const ImVec2 size = data.DisplaySize * data.FramebufferScale;
    if (is_visible && int(size.x) <= swapchain_.Width && int(size.y) <= swapchain_.Height) present();
}

void Window::present() {
    const auto is_usable = [&](VkResult result) {
        if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR)
            is_swapchain_outdated_ = events_.any = true;
        if (result != VK_ERROR_OUT_OF_DATE_KHR) check(result);
        return result >= 0;
    };
    VkSemaphore acquired = swapchain_.FrameSemaphores[0].ImageAcquiredSemaphore;
    std::uint32_t index = 0;
    if (!is_usable(vkAcquireNextImageKHR(vulkan_.Device, swapchain_.Swapchain, UINT64_MAX, acquired, {}, &index)))
        return;
    const ImGui_ImplVulkanH_Frame& frame = swapchain_.Frames[int(index)];
    VkSemaphore drawn = swapchain_.FrameSemaphores[int(index)].RenderCompleteSemaphore;

    check(vkResetCommandPool(vulkan_.Device, frame.CommandPool, 0));
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkBeginCommandBuffer(frame.CommandBuffer, &begin));
    const VkClearValue clear{.color = {.float32 = {0.098f, 0.102f, 0.118f, 1}}};
    const VkRenderPassBeginInfo pass{
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = swapchain_.RenderPass,
        .framebuffer = frame.Framebuffer,
        .renderArea = {{}, {std::uint32_t(swapchain_.Width), std::uint32_t(swapchain_.Height)}},
        .clearValueCount = 1,
        .pClearValues = &clear};
    vkCmdBeginRenderPass(frame.CommandBuffer, &pass, VK_SUBPASS_CONTENTS_INLINE);
    ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), frame.CommandBuffer);
    vkCmdEndRenderPass(frame.CommandBuffer);
    check(vkEndCommandBuffer(frame.CommandBuffer));

    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    const VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                              .waitSemaphoreCount = 1,
                              .pWaitSemaphores = &acquired,
                              .pWaitDstStageMask = &stage,
                              .commandBufferCount = 1,
                              .pCommandBuffers = &frame.CommandBuffer,
                              .signalSemaphoreCount = 1,
                              .pSignalSemaphores = &drawn};
    check(vkResetFences(vulkan_.Device, 1, &frame.Fence));
    check(vkQueueSubmit(vulkan_.Queue, 1, &submit, frame.Fence));
    const VkPresentInfoKHR present{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                   .waitSemaphoreCount = 1,
                                   .pWaitSemaphores = &drawn,
                                   .swapchainCount = 1,
                                   .pSwapchains = &swapchain_.Swapchain,
                                   .pImageIndices = &index};
    is_usable(vkQueuePresentKHR(vulkan_.Queue, &present));
    check(vkWaitForFences(vulkan_.Device, 1, &frame.Fence, VK_TRUE, UINT64_MAX));
}

}  // namespace oriel::editor
