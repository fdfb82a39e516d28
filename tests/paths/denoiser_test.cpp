// What the denoiser removes and what it keeps, against closed forms.
#include "paths/tracing.h"

namespace oriel::test {
namespace {

constexpr std::uint32_t side = 64;

/// It looks down from below all blockers, on the floor from -1 to 1.
View floor_view(const Scene& scene) {
    const Camera camera{.projection = Projection::orthographic, .height = 2, .near_plane = 0.01};
    return {scene, Camera(camera).look_at({0, 0.1, 0}, {}), {side, side}};
}

double x_at(std::size_t pixel) {
    return (double(pixel % side) + 0.5) / side * 2 - 1;
}

/// The mean and the largest.
dvec2 errors_of(const std::vector<dvec3>& colors, const std::function<double(std::size_t)>& truth) {
    dvec2 errors(0);
    for (std::size_t pixel = 0; pixel < colors.size(); ++pixel) {
        const double error = std::abs(colors[pixel].g - truth(pixel));
        errors = {errors.x + error / double(colors.size()), std::max(errors.y, error)};
    }
    return errors;
}

TEST(Denoiser, RemovesNoiseAndKeepsEveryTexelAndTheEdgeOfAShadow) {
    // A roof that ends above x = 0 hides the sun, and a share of the sky that has a closed form.
    Scene scene = in_a_furnace();
    scene.create().set_mesh(Mesh::plane(400, 400), Material::create(matte(0))).set_position({-200, 2, 0});
    add_light(scene, {}, {.type = LightType::directional, .intensity = float(pi)});
    const auto level_of = [](std::size_t texel) { return std::uint8_t((texel + texel / side) % 2 == 0 ? 255 : 0); };
    std::vector<std::uint8_t> texels;
    for (std::size_t texel = 0; texel < std::size_t{side} * side; ++texel) {
        // The dark texels are black in one half of the picture, and magenta in the other.
        const std::uint8_t others = texel / side < side / 2 ? level_of(texel) : 255;
        texels.insert(texels.end(), {others, level_of(texel), others, 255});
    }
    MaterialDescription chequered = matte(1);
    chequered.base_color_texture = {.texture = Texture::create({side, side}, texels), .filter = Filter::nearest};
    scene.create().set_mesh(Mesh::plane(2, 2), Material::create(chequered));

    const auto truth = [&](std::size_t pixel) {
        const double x = x_at(pixel);
        return level_of(pixel) / 255.0 * ((1 + x / std::hypot(x, 2)) / 2 + (x > 0));
    };
    const dvec2 raw = errors_of(trace(floor_view(scene), raw_paths(16)), truth);
    const dvec2 denoised = errors_of(trace(floor_view(scene), {}), truth);
    EXPECT_LT(denoised.x, raw.x / 3);
    EXPECT_LT(denoised.y, 0.06);
}

TEST(Denoiser, LeavesNoFireflyWherePathsRarelyFindABrightLight) {
    // A mirror shows the floor a small lamp that shines upward. Only paths can find it.
    Scene scene = in_a_furnace();
    add_white_floor(scene);
    add_box(scene, {0, 3, 0}, {40, 0.1, 40}, {.base_color = {1, 1, 1}, .metallic = 1, .roughness = 0});
    scene.create()
        .set_light(Light{.type = LightType::rectangle, .intensity = 20, .size = {0.1f, 0.1f}})
        .set_position({3, 2, 0})
        .set_rotation({std::sqrt(0.5), 0, 0, std::sqrt(0.5)});
    const auto peak_over_mean = [&](const Settings& settings) {
        const std::vector<dvec3> colors = trace(floor_view(scene), settings);
        return std::ranges::max(colors, {}, [](const dvec3& color) { return color.g; }).g / mean_of(colors).g;
    };
    EXPECT_GT(peak_over_mean(raw_paths(16)), 20);
    EXPECT_LT(peak_over_mean({}), 1.5);
}

TEST(Denoiser, KeepsWhatAMirrorShowsSharp) {
    Scene scene = in_a_furnace();
    add_box(scene, {0, -0.5, 0}, {9, 1, 9}, {.base_color = {1, 1, 1}, .metallic = 1, .roughness = 0});
    for (const double x : {-2, 2}) add_box(scene, {x, 2, 0}, {4, 0.1, 8}, matte(x < 0 ? 0 : 1));
    const std::vector<dvec3> colors = trace(floor_view(scene), {});
    for (std::size_t pixel = 0; pixel < colors.size(); ++pixel) {
        ASSERT_TRUE(x_at(pixel) < 0 ? colors[pixel].g < 0.005 : colors[pixel].g > 0.3)
            << pixel << ": " << colors[pixel].g;
    }
}

}  // namespace
}  // namespace oriel::test
