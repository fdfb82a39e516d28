// Scenes whose shadows have closed forms. Each has a white floor.
#pragma once

#include "asset/generate/shapes.h"
#include "paths/tracing.h"
#include "support/gltf/builder.h"

namespace oriel::test {

/// The share of a disc of radius 1 that lies on the low side of x.
inline double share_of_disc(double x) {
    const double chord = std::clamp(x, -1.0, 1.0);
    return 0.5 + (std::asin(chord) + chord * std::sqrt(1 - chord * chord)) / pi;
}

/// It covers all x below 0, at a height of 2.
inline Entity add_half_roof(Scene& scene, const MaterialDescription& material = matte(0)) {
    return scene.create().set_mesh(Mesh::plane(40, 40), Material::create(material)).set_position({-20, 2, 0});
}

/// A lamp of 4 candela is shut in its bulb at a height of 2. A wall of the same model shades all x below 0.
inline Scene under_a_models_lamp() {
    // The bulb and the wall are one mesh.
    MeshData mesh = make_sphere(0.1f, 12);
    const MeshData wall = make_plane(vec2(4));
    for (const uint index : wall.indices) mesh.indices.push_back(index + uint(mesh.positions.size()));
    for (const vec3& position : wall.positions) mesh.positions.push_back(position + vec3(-2, -0.5f, 0));
    // The model is in centimetres.
    for (vec3& position : mesh.positions) position *= 100;
    Gltf file = model_of({.indices = mesh.indices, .positions = mesh.positions},
                         {{"pbrMetallicRoughness", {{"baseColorFactor", {0, 0, 0, 1}}}}, {"doubleSided", true}});
    file["/extensions/KHR_lights_punctual/lights/0"] = {{"type", "point"}, {"intensity", 4}};
    file.add_root_node({{"extensions", {{"KHR_lights_punctual", {{"light", 0}}}}}});
    const ScratchFolder folder;
    Scene scene = in_the_dark();
    add_white_floor(scene);
    scene.create()
        .set_model(Model::load(file.write(folder.path()), {.cache_folder = {}}))
        .set_position({0, 2, 0})
        .set_scale({0.01, 0.01, 0.01});
    return scene;
}

/// The environment is black but for a disc of 100 nits around the zenith, whose radius is pi / 64. It has a half roof.
inline Scene under_a_pictured_sun() {
    // The top row of texels is a disc around the zenith.
    Pictures sky{.size = {128, 64}, .linear = std::vector<float>(std::size_t{128} * 64 * 4)};
    std::fill_n(sky.linear.begin(), 128 * 4, 100);
    const ScratchFolder folder;
    save(sky, Output::linear, folder / "sky.exr");
    Scene scene;
    scene.set_environment(folder / "sky.exr");
    add_white_floor(scene);
    add_half_roof(scene);
    return scene;
}

}  // namespace oriel::test
