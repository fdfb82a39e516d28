#include "loop.h"

#include <atomic>
#include <csignal>
#include <deque>

// After Vulkan's header.
#include <GLFW/glfw3.h>

namespace {

std::atomic<bool> interrupted = false;

bool should_end(const Host& host) {
    return interrupted || glfwWindowShouldClose(host.window);
}

/// Draws until the window closes or changes its size.
void play(const Host& host, oriel::Engine& engine, Swapchain& swapchain, const Program& program) {
    const oriel::Size size = host.window_size();
    std::deque<oriel::PendingFrame> frames;
    while (!should_end(host) && host.window_size().width == size.width && host.window_size().height == size.height) {
        if (frames.size() == 2) {
            frames.front().wait();
            frames.pop_front();
        }
        const std::optional<oriel::VulkanFrame> target = swapchain.acquire();
        if (!target) break;
        oriel::View view = program.view(swapchain.size);
        view.scene.stream(view.camera.position);
        frames.push_back(engine.submit_to(*target, view));

        // The game moves on while the render thread records that frame.
        glfwPollEvents();
        program.update(glfwGetTime());

        frames.back().wait_until_queued();
        if (!swapchain.present()) break;
    }
    engine.fence().wait();
}

}  // namespace

void run(const Host& host, const Program& program) {
    std::signal(SIGINT, [](int) { interrupted = true; });
    std::optional<Swapchain> swapchain;  // before the engine, whose end waits for the frames that use it
    oriel::Engine engine(host.vulkan);
    while (!should_end(host)) {
        if (const oriel::Size size = host.window_size(); size.width == 0 || size.height == 0) {
            glfwWaitEventsTimeout(0.1);  // minimized
        } else {
            play(host, engine, swapchain.emplace(host), program);
        }
    }
}
