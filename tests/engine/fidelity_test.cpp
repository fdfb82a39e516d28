// The Khronos glTF render fidelity cases, against their path-traced pictures.
#include <nlohmann/json.hpp>

#include "asset/image_io.h"
#include "support/engine.h"

namespace oriel::test {
namespace {

/// In levels of 255, over the pixels that are opaque in both.
double mean_difference(const Bytes& one, const Bytes& other) {
    double sum = 0;
    std::size_t count = 0;
    for (std::size_t i = 0; i < one.size(); ++i) {
        if (i % 4 == 3 || one.at(i | 3) != 255 || other.at(i | 3) != 255) continue;
        sum += std::abs(one[i] - other[i]);
        ++count;
    }
    return sum / double(count);
}

Vec3 vector_of(const nlohmann::json& parts) {
    return {parts.at(0), parts.at(1), parts.at(2)};
}

// Neither rasterizer has shadows, so Filament's distance from Cycles is the yardstick. The cases left out need sheen,
// clear coat or blending, or have a faulty reference.
TEST(Fidelity, PicturesAreAboutAsCloseToCyclesAsFilamentsAre) {
    SKIP_WITHOUT_DATA();
    const std::filesystem::path folder = data_folder() / "fidelity";
    const nlohmann::json cases = nlohmann::json::parse(read_text(folder / "cases.json")).at("cases");
    for (const std::string name :
         {"Avocado", "MaterialsVariantsShoe", "NormalTangentMirrorTest", "TextureTransformTest"}) {
        const auto found =
            std::find_if(cases.begin(), cases.end(), [&](const auto& each) { return each.at("name") == name; });
        ASSERT_NE(found, cases.end()) << name;
        const nlohmann::json& entry = *found;
        Scene scene = load(folder / entry.at("model").get<std::string>());
        scene.set_environment(folder / entry.at("environment").get<std::string>());
        Camera camera{.vertical_fov_radians = entry.at("verticalFoV").get<double>() * std::numbers::pi / 180};
        camera.look_at({}, vector_of(entry.at("forward"))).position = vector_of(entry.at("eye"));
        Settings settings;
        settings.set("tonemap.operator", "aces").set("exposure.auto", false).set("antialiasing.samples", 5);
        settings.set("environment.background", entry.at("renderSkybox").get<bool>());

        const RgbaImage cycles = load_image(folder / name / "cycles.png");
        const double ours =
            mean_difference(draw({scene, camera, {cycles.size.x, cycles.size.y}}, settings).display, cycles.pixels);
        const double filament = mean_difference(load_image(folder / name / "filament.png").pixels, cycles.pixels);
        std::printf("%-26s Oriel %.1f, Filament %.1f\n", name.c_str(), ours, filament);
        EXPECT_LT(ours, filament * 1.3) << name;
    }
}

}  // namespace
}  // namespace oriel::test
