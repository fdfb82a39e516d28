// Motion vectors, and animation as the public API plays it.
#include <gmock/gmock.h>

#include "support/engine.h"
#include "support/gltf/animated.h"

namespace oriel::test {
namespace {

constexpr Size motion_size{128, 96};
const Camera motion_camera = Camera{}.look_at({0.3, 1.2, 3.5}, {0, 1, 0});

/// The tube, with a colour at each point that no other has.
Scene painted_tube() {
    const Tube tube{.rings = 16, .sides = 16, .material = {{"extensions", {{"KHR_materials_unlit", Json::object()}}}}};
    std::vector<vec3> colors;
    for (const vec3 point : tube.at(0).positions) colors.push_back(point * vec3(2, 0.5, 1) + vec3(0.5, 0, 0.4));
    Gltf file = tube.file();
    file["/meshes/0/primitives/0/attributes/COLOR_0"] = file.add_accessor(colors, "VEC3");
    return load(file.write(ScratchFolder().path()));
}

Pictures draw_moving(const Scene& scene, const Camera& camera, const std::optional<Camera>& previous = {}) {
    View view{scene, camera, motion_size};
    view.previous_camera = previous;
    Frame frame = shared_engine().render_still(view, one_sample().set("lod.error_pixels", 0),
                                               {Output::linear, Output::ids, Output::motion});
    expect_no_validation_messages();
    return std::move(frame.views.front());
}

/// The share of the surface in `after` whose colour `before` has where `scale` times its motion leads back to.
double share_found(const Pictures& before, const Pictures& after, float scale) {
    std::size_t found = 0;
    for (std::size_t pixel = 0; pixel < after.ids.size(); ++pixel) {
        if (after.ids[pixel] == 0) continue;
        const vec2 here(pixel % motion_size.width, pixel / motion_size.width);
        const vec2 there = here - scale * vec2(after.motion[2 * pixel], after.motion[2 * pixel + 1]);
        const ivec2 corner =
            glm::clamp(ivec2(glm::floor(there)), ivec2(0), ivec2(motion_size.width, motion_size.height) - 2);
        vec3 error(after.linear[4 * pixel], after.linear[4 * pixel + 1], after.linear[4 * pixel + 2]);
        for (const ivec2 step : {ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)}) {
            const vec2 weights = 1.0f - glm::abs(there - vec2(corner + step));
            const float* color =
                &before.linear[std::size_t{4} * ((corner.y + step.y) * motion_size.width + corner.x + step.x)];
            error -= vec3(color[0], color[1], color[2]) * weights.x * weights.y;
        }
        found += glm::length(error) < 0.01;  // about a sixth of a pixel across the tube
    }
    return double(found) / double(covered_pixels(after));
}

/// Pixels at an outline, before or after, have no match.
void expect_warp(const Pictures& before, const Pictures& after) {
    ASSERT_GT(covered_pixels(after), 500);
    EXPECT_GT(share_found(before, after, 1), 0.75);
    EXPECT_LT(share_found(before, after, 0.9f), 0.3);
    EXPECT_LT(share_found(before, after, 0), 0.1);
}

bool is_still(const Pictures& pictures) {
    return std::ranges::count(pictures.motion, 0.0f) == std::ptrdiff_t{2} * motion_size.width * motion_size.height;
}

TEST(Motion, WarpsOneFrameOntoTheNextWhenTheCameraMoves) {
    const Scene scene = painted_tube();
    const Camera moved = Camera{.vertical_fov_radians = 0.7}.look_at({0.6, 1.4, 3.4}, {0.3, 1.1, 0});
    const Pictures before = draw_moving(scene, motion_camera);
    expect_warp(before, draw_moving(scene, moved, motion_camera));
}

TEST(Motion, WarpsOneFrameOntoTheNextWhenAnObjectMoves) {
    Scene scene = painted_tube();
    const Pictures before = draw_moving(scene, motion_camera);
    scene.mark_previous();
    scene.roots().front().set_position({0.3, -0.1, 0.2}).set_rotation({0, 0, std::sin(-0.05), std::cos(-0.05)});
    expect_warp(before, draw_moving(scene, motion_camera));
}

TEST(Motion, WarpsOneFrameOntoTheNextWhenASkinBendsAndMorphs) {
    Scene scene = painted_tube();
    Entity tube = scene.roots().front();
    scene.set_time(0.3);
    const Pictures before = draw_moving(scene, motion_camera);
    scene.mark_previous();
    scene.set_time(0.7);
    tube.set_node_transform("root", Transform{.position = {0.5, 0, 0}});
    const Pictures after = draw_moving(scene, motion_camera);
    expect_warp(before, after);

    // The same, with both poses new to the engine.
    Scene unseen = painted_tube();
    unseen.set_time(0.3);
    unseen.mark_previous();
    unseen.set_time(0.7);
    unseen.roots().front().set_node_transform("root", Transform{.position = {0.5, 0, 0}});
    EXPECT_EQ(draw_moving(unseen, motion_camera).motion, after.motion);
}

TEST(Motion, IsExactlyZeroOnceNothingMoves) {
    Scene scene = painted_tube();
    scene.set_time(0.2);
    EXPECT_TRUE(is_still(draw_moving(scene, motion_camera)));
    scene.mark_previous();
    scene.set_time(0.6);
    EXPECT_FALSE(is_still(draw_moving(scene, motion_camera)));
    scene.mark_previous();
    EXPECT_TRUE(is_still(draw_moving(scene, motion_camera, motion_camera)));
}

TEST(Motion, TheBackgroundFollowsTheCamerasTurnButNotItsPlace) {
    constexpr double turn = 0.1;
    const Camera turned{.position = {5, 6, 7}, .rotation = {0, std::sin(turn / 2), 0, std::cos(turn / 2)}};
    const Pictures pictures = draw_moving(Scene(), turned, Camera{});
    const double focal = motion_size.height / 2.0 / std::tan(turned.vertical_fov_radians / 2);
    for (const uint column : {0u, 50u, 127u}) {
        const double x = column + 0.5 - motion_size.width / 2.0;
        EXPECT_NEAR(pictures.motion.at(std::size_t{2} * column), x - focal * std::tan(std::atan(x / focal) - turn),
                    1e-3);
    }
}

}  // namespace
}  // namespace oriel::test
