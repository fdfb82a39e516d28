// What the tests of path-traced light share.
#pragma once

#include <gmock/gmock.h>

#include <numbers>
#include <numeric>

#include "base/math.h"
#include "support/engine.h"

namespace oriel::test {

using std::numbers::pi;

/// Unfiltered, so that the picture is an unbiased estimate.
inline Settings raw_paths(int samples) {
    return Settings().set("lighting.mode", "paths").set("lighting.denoise", false).set("antialiasing.samples", samples);
}

inline Scene in_the_dark() {
    return Scene::parse(R"({"environment": {"intensity": 0}})");
}

/// The sky is evenly one nit.
inline Scene in_a_furnace() {
    return Scene::parse(
        R"({"environment": {"gradient": {"zenith": [1, 1, 1], "horizon": [1, 1, 1], "ground": [1, 1, 1]}}})");
}

/// Exactly Lambertian.
inline MaterialDescription matte(float albedo) {
    return {.base_color = {albedo, albedo, albedo}, .roughness = 1, .lobes = {.specular = 0}};
}

inline Entity add_box(Scene& scene, const Vec3& center, const Vec3& size, const MaterialDescription& material) {
    return scene.create().set_mesh(Mesh::box(size), Material::create(material)).set_position(center);
}

/// At a height of 0. It reflects 1 / pi nits for each lux.
inline void add_white_floor(Scene& scene) {
    scene.create().set_mesh(Mesh::plane(100, 100), Material::create(matte(1)));
}

/// It shines straight down.
inline Entity add_light(Scene& scene, const Vec3& position, const Light& light) {
    return scene.create().set_light(light).set_position(position).set_rotation({-std::sqrt(0.5), 0, 0, std::sqrt(0.5)});
}

/// A row of pixels that looks down from below all blockers, on the X axis from -`reach` to `reach`.
struct FloorStrip {
    double reach = 1;
    std::uint32_t pixels = 32;

    View view_of(const Scene& scene) const {
        const Camera camera{.projection = Projection::orthographic, .height = 2 * reach / pixels, .near_plane = 0.01};
        return {scene, Camera(camera).look_at({0, 0.1, 0}, {}), {pixels, 1}};
    }
    double x_of(std::size_t pixel) const { return ((double(pixel) + 0.5) / pixels * 2 - 1) * reach; }
};

inline std::vector<dvec3> colors_of(const Pictures& pictures) {
    std::vector<dvec3> colors;
    for (std::size_t i = 0; i < pictures.linear.size(); i += 4) {
        colors.emplace_back(pictures.linear[i], pictures.linear[i + 1], pictures.linear[i + 2]);
    }
    return colors;
}

/// The radiance of each pixel.
inline std::vector<dvec3> trace(const View& view, const Settings& settings) {
    const Frame frame = shared_engine().render_still(view, settings, {Output::linear});
    expect_no_validation_messages();
    return colors_of(frame.views.front());
}

inline dvec3 mean_of(const std::vector<dvec3>& colors) {
    return std::accumulate(colors.begin(), colors.end(), dvec3(0)) / double(colors.size());
}

/// Compares the illuminance along a strip of white floor with a function of x.
inline void expect_lux(const Scene& scene, const FloorStrip& strip, const Settings& settings,
                       const std::function<double(double)>& truth, double tolerance) {
    const std::vector<dvec3> colors = trace(strip.view_of(scene), settings);
    for (std::size_t pixel = 0; pixel < colors.size(); ++pixel) {
        EXPECT_NEAR(colors[pixel].g * pi, truth(strip.x_of(pixel)), tolerance) << "at x = " << strip.x_of(pixel);
    }
}

// NOLINTNEXTLINE(readability-identifier-naming): matchers are named as GoogleMock's are
MATCHER_P2(IsNearColor, truth, tolerance,
           "is within " + std::to_string(tolerance) + " of " +
               testing::PrintToString(std::array{truth.x, truth.y, truth.z})) {
    *result_listener << "it is " << arg.x << ", " << arg.y << ", " << arg.z;
    return glm::all(glm::lessThanEqual(glm::abs(dvec3(arg) - truth), dvec3(tolerance)));
}

}  // namespace oriel::test
