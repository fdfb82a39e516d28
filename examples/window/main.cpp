// A live scene in a GLFW window, on the host's own device and swapchain. Close the window or press Ctrl-C to end it.
#include <cmath>
#include <iostream>

#include "loop.h"

namespace {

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

}  // namespace

int main() try {
    const Host host("Oriel", {480, 270});
    Game game;
    run(host, {.view = [&](oriel::Size size) { return oriel::View{game.scene, game.camera, size}; },
               .update = [&](double seconds) { game.update(seconds); }});
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
