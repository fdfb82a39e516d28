// A red ball on a floor, saved as first-picture.png.
#include <oriel/oriel.h>

#include <iostream>

int main() try {
    oriel::Scene scene;
    const oriel::Material red = oriel::Material::create({.base_color = {0.8f, 0.05f, 0.05f}});
    scene.create("ball").set_mesh(oriel::Mesh::sphere(), red).set_position({0, 0.5, 0});
    scene.create("floor").set_mesh(oriel::Mesh::plane(4, 4));

    const oriel::Camera camera = oriel::Camera{}.look_at({1.5, 1.5, 2.5}, {0, 0.5, 0});
    oriel::Engine engine;
    const oriel::Frame frame = engine.render_still({.scene = scene, .camera = camera, .size = {480, 270}});
    oriel::save(frame.views[0], oriel::Output::display, "first-picture.png");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
