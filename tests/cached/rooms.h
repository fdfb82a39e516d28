// What the tests of cached light share. Few kinds of material occur, so that few shaders are compiled.
#pragma once

#include "paths/levels.h"

namespace oriel::test {

inline Settings cached_light() {
    return Settings().set("antialiasing.samples", 1).set("antialiasing.mode", "none").set("exposure.auto", "false");
}

/// Without the passes that read a pixel's neighbours.
inline Settings fused(Settings settings) {
    return settings.set("gtao.enabled", false).set("ssr.enabled", false);
}

inline MaterialDescription matte(const Color& albedo) {
    MaterialDescription material = matte(1.0f);
    material.base_color = albedo;
    return material;
}

inline Entity add_box(Scene& scene, const Entity& parent, const Vec3& center, const Vec3& size,
                      const MaterialDescription& material) {
    return add_box(scene, center, size, material).set_parent(parent);
}

inline Entity add_lamp(Scene& scene, const Vec3& position, float candela) {
    return scene.create().set_light(Light{.intensity = candela}).set_position(position);
}

/// Six walls around a space that is 2.5 high, 4 deep, and from -`reach` to `reach` in X. Returns their parent.
inline Entity add_room(Scene& scene, double reach, const MaterialDescription& walls = matte(0.7f)) {
    constexpr double thickness = 0.03;
    Entity room = scene.create();
    for (const double side : {-1.0, 1.0}) {
        add_box(scene, room, {side * (reach + thickness / 2), 1.25, 0}, {thickness, 2.56, 4.06}, walls);
        add_box(scene, room, {0, 1.25 + side * (1.25 + thickness / 2), 0}, {2 * reach, thickness, 4.06}, walls);
        add_box(scene, room, {0, 1.25, side * (2 + thickness / 2)}, {2 * reach, 2.5, thickness}, walls);
    }
    return room;
}

inline constexpr Size room_size{48, 32};

inline View room_view(const Scene& scene, Size size = room_size) {
    return {scene, Camera{.vertical_fov_radians = 1.1}.look_at({1.7, 1.5, 1.8}, {-1, 0.6, -1}), size};
}

inline double levels_between(const std::vector<dvec3>& found, const std::vector<dvec3>& truth, Size size = room_size) {
    return score_of(in_blocks(found, size.width), in_blocks(truth, size.width));
}

/// The linear picture of each world's only camera.
inline std::vector<std::vector<dvec3>> step_colors(Worlds& worlds, Size size = room_size) {
    const BatchArray array = worlds.render().array(Output::linear);
    expect_no_validation_messages();
    const std::span numbers(static_cast<const float*>(array.data()), array.byte_count() / sizeof(float));
    const std::size_t each = std::size_t{size.width} * size.height * 4;
    std::vector<std::vector<dvec3>> colors;
    for (std::size_t first = 0; first < numbers.size(); first += each) {
        const std::span own = numbers.subspan(first, each);
        colors.push_back(colors_of({.linear = {own.begin(), own.end()}}));
    }
    return colors;
}

inline std::vector<dvec3> true_light(const View& view) {
    return trace(view, raw_paths(128));
}

}  // namespace oriel::test
