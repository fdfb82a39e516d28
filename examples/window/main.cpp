// A live scene in a GLFW window, on the host's own device and swapchain. Close the window or press Ctrl-C to end it.
#include <oriel/oriel.h>

#include <atomic>
#include <cmath>
#include <csignal>
#include <deque>
#include <iostream>

#include "host.h"

// After Vulkan's header.
#include <GLFW/glfw3.h>

namespace {

std::atomic<bool> interrupted = false;

/// A red ball, and a blue box that circles it.
class Game {
public:
    Game() {
        scene.create("floor").set_mesh(oriel::Mesh::plane(6, 6));
        scene.create("ball")
            .set_mesh(oriel::Mesh::sphere(), oriel::Material::create({.base_color = {0.8f, 0.05f, 0.05f}}))
            .set_position({0, 0.5, 0});
        scene.create("box")
            .set_mesh(oriel::Mesh::box({0.4, 0.4, 0.4}), oriel::Material::create({.base_color = {0.05f, 0.1f, 0.8f}}))
            .set_position({1.2, 0.2, 0})
            .set_parent(pivot_);
    }

    void update(double seconds) { pivot_.set_rotation({0, std::sin(seconds / 2), 0, std::cos(seconds / 2)}); }

    oriel::Scene scene;
    oriel::Camera camera = oriel::Camera{}.look_at({0, 2.5, 3.5}, {0, 0.5, 0});

private:
    oriel::Entity pivot_ = scene.create("pivot");
};

bool should_end(const Host& host) {
    return interrupted || glfwWindowShouldClose(host.window);
}

/// Draws until the window closes or changes its size.
void play(const Host& host, oriel::Engine& engine, Swapchain& swapchain, Game& game) {
    const oriel::Size size = host.window_size();
    std::deque<oriel::PendingFrame> frames;
    while (!should_end(host) && host.window_size().width == size.width && host.window_size().height == size.height) {
        if (frames.size() == 2) {
            frames.front().wait();
            frames.pop_front();
        }
        const std::optional<oriel::VulkanFrame> target = swapchain.acquire();
        if (!target) break;
        frames.push_back(
            engine.submit_to(*target, {.scene = game.scene, .camera = game.camera, .size = swapchain.size}));

        // The game moves on while the render thread records that frame.
        glfwPollEvents();
        game.update(glfwGetTime());

        frames.back().wait_until_queued();
        if (!swapchain.present()) break;
    }
    engine.fence().wait();
}

}  // namespace

int main() try {
    std::signal(SIGINT, [](int) { interrupted = true; });
    const Host host("Oriel", {480, 270});
    std::optional<Swapchain> swapchain;  // before the engine, whose end waits for the frames that use it
    oriel::Engine engine(host.vulkan);
    Game game;
    while (!should_end(host)) {
        if (const oriel::Size size = host.window_size(); size.width == 0 || size.height == 0) {
            glfwWaitEventsTimeout(0.1);  // minimized
        } else {
            play(host, engine, swapchain.emplace(host), game);
        }
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
