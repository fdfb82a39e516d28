// A row of columns that fades into the fog of a custom pass, saved as fog.png.
#include <oriel/oriel.h>
#include <oriel/vulkan.h>

#include <iostream>

namespace {

// As in fog.comp.
struct Fog {
    std::array<float, 3> radiance;
    float density;  // per metre
};

oriel::Scene colonnade() {
    oriel::Scene scene;
    const oriel::Mesh column = oriel::Mesh::cylinder(0.3, 4);
    const oriel::Material brick = oriel::Material::create({.base_color = {0.7f, 0.2f, 0.1f}});
    for (int row = 0; row < 12; ++row) {
        for (const double side : {-2, 2}) scene.create().set_mesh(column, brick).set_position({side, 2, -3.0 * row});
    }
    scene.create("floor").set_mesh(oriel::Mesh::plane(200, 200));
    return scene;
}

}  // namespace

int main() try {
    // The build compiles fog.comp to a list of numbers.
    const std::vector<std::uint32_t> spirv{
#include "fog.inc"
    };
    oriel::Engine engine;
    engine.add_pass({.name = "fog",
                     .point = oriel::PassPoint::hdr,
                     .spirv = spirv,
                     .parameters = [](const oriel::Settings&) { return Fog{{0.3f, 0.45f, 0.8f}, 0.08f}; },
                     .writes_color = true,
                     .reads_depth = true});

    const oriel::View view{.scene = colonnade(), .camera = {.position = {0, 1.6, 5}}, .size = {480, 270}};
    const oriel::Frame frame = engine.render_still(view, oriel::Settings().set("antialiasing.samples", 4));
    oriel::save(frame.views[0], oriel::Output::display, "fog.png");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
