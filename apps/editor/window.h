// The window, and the Vulkan device that Dear ImGui draws it with. The engine has a device of its own, so a long frame
// of the scene does not hold up the interface, and may come from a GPU that cannot present.
#pragma once

#include <imgui_impl_vulkan.h>
#include <oriel/oriel.h>

struct GLFWwindow;

namespace oriel::editor {

class Window {
public:
    /// Throws if there is no display, or no device that can draw on it.
    Window();
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    struct Events {
        bool any = false;
        bool wants_to_close = false;
        std::vector<std::filesystem::path> dropped;
    };
    /// Returns at the first event, or after this long.
    Events wait(double seconds);

    /// Runs one frame of the interface, and shows it.
    void draw(const std::function<void()>& interface);
    void set_title(const std::string& title);

    /// Uploads the view's picture. Do not call it during `draw`.
    void set_picture(const Pictures& pictures);
    std::optional<ImTextureRef> picture() const;

private:
    void open();
    void open_device();
    void close();
    void listen();
    bool fit_swapchain();
    void present();
    void release_picture();

    GLFWwindow* window_ = nullptr;
    ImGui_ImplVulkan_InitInfo vulkan_{};
    ImGui_ImplVulkanH_Window swapchain_;
    bool is_swapchain_outdated_ = true;
    std::unique_ptr<ImTextureData> picture_;
    Events events_;
    std::string title_;
};

}  // namespace oriel::editor
