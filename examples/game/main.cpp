// A small game in a GLFW window. WASD rolls the ball, and Escape opens the menu.
#include <algorithm>
#include <iostream>
#include <map>
#include <set>
#include <utility>

#include "game.h"
#include "loop.h"

// After Vulkan's header.
#include <GLFW/glfw3.h>

namespace {

/// Gives each input to the UI first, and to the game only if the UI leaves it.
struct Player {
    static Player& of(GLFWwindow* window) { return *static_cast<Player*>(glfwGetWindowUserPointer(window)); }

    void on_key(int key, int action, int modifiers) {
        static const std::map<int, std::string> names{
            {GLFW_KEY_ESCAPE, "escape"}, {GLFW_KEY_ENTER, "enter"}, {GLFW_KEY_SPACE, "space"}, {GLFW_KEY_TAB, "tab"},
            {GLFW_KEY_UP, "up"},         {GLFW_KEY_DOWN, "down"},   {GLFW_KEY_W, "w"},         {GLFW_KEY_A, "a"},
            {GLFW_KEY_S, "s"},           {GLFW_KEY_D, "d"}};
        if (action == GLFW_RELEASE) held.erase(key);
        if (action != GLFW_PRESS || !names.contains(key)) return;
        const std::string name = key == GLFW_KEY_TAB && (modifiers & GLFW_MOD_SHIFT) != 0 ? "back_tab" : names.at(key);
        if (game.input.key(name)) return;
        held.insert(key);
        game.key(name);
    }

    /// The documents may have changed under a pointer at rest. GLFW's coordinates need not be pixels.
    void follow_pointer() {
        double x = 0;
        double y = 0;
        glfwGetCursorPos(host.window, &x, &y);
        int width = 0;
        int height = 0;
        glfwGetWindowSize(host.window, &width, &height);
        const oriel::Size size = host.window_size();
        if (size.width > 0 && size.height > 0)
            game.input.move_pointer(game.camera, size, x * size.width / width, y * size.height / height);
    }

    void update(double seconds) {
        constexpr double longest_step = 0.1;
        const auto axis = [&](int plus, int minus) { return double(held.count(plus)) - double(held.count(minus)); };
        game.update(std::min(seconds - std::exchange(last_seconds, seconds), longest_step),
                    axis(GLFW_KEY_D, GLFW_KEY_A), axis(GLFW_KEY_S, GLFW_KEY_W));
        follow_pointer();
        if (game.wants_to_end) glfwSetWindowShouldClose(host.window, GLFW_TRUE);
    }

    const Host& host;
    Game game;
    std::set<int> held;
    double last_seconds = 0;
};

}  // namespace

int main() try {
    const Host host("Gather the coins", {480, 270});
    Player player{host};
    glfwSetWindowUserPointer(host.window, &player);
    glfwSetKeyCallback(host.window, [](GLFWwindow* window, int key, int, int action, int modifiers) {
        Player::of(window).on_key(key, action, modifiers);
    });
    glfwSetMouseButtonCallback(host.window, [](GLFWwindow* window, int button, int action, int) {
        Player::of(window).follow_pointer();
        oriel::UiInput& input = Player::of(window).game.input;
        if (button == GLFW_MOUSE_BUTTON_LEFT && action == GLFW_PRESS) input.press();
        if (button == GLFW_MOUSE_BUTTON_LEFT && action == GLFW_RELEASE) input.release();
    });
    run(host, {.view = [&](oriel::Size size) { return player.game.view(size); },
               .update = [&](double seconds) { player.update(seconds); }});
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
