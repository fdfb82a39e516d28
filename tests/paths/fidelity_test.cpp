// The Khronos glTF render fidelity cases, against their path-traced pictures.
#include <nlohmann/json.hpp>

#include "asset/image/image_io.h"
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

/// The suite's curve: Stephen Hill's fit of ACES, and then a gamma of 2.2. In levels of 255.
dvec3 develop(const dvec3& light) {
    const dmat3 into(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const dmat3 back(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    const dvec3 c = into * (light / 0.6);
    const dvec3 shown = back * ((c * (c + 0.0245786) - 0.000090537) / (c * (0.983729 * c + 0.4329510) + 0.238081));
    return glm::floor(255.0 * glm::pow(glm::clamp(shown, 0.0, 0.9999), dvec3(1 / 2.2)));
}

/// Develops a linear picture, and then averages the pixels that each of a smaller one covers.
Bytes develop_and_shrink(const std::vector<float>& linear, uvec2 size, uvec2 smaller) {
    std::vector<dvec4> sums(std::size_t{smaller.x} * smaller.y, dvec4(0));
    std::vector<double> counts(sums.size());
    for (std::size_t pixel = 0; pixel < linear.size() / 4; ++pixel) {
        const uvec2 place((dvec2(pixel % size.x, pixel / size.x) + 0.5) * dvec2(smaller) / dvec2(size));
        const float* color = &linear[pixel * 4];
        sums[place.y * smaller.x + place.x] += dvec4(develop({color[0], color[1], color[2]}), color[3] * 255);
        ++counts[place.y * smaller.x + place.x];
    }
    Bytes bytes;
    for (std::size_t i = 0; i < sums.size() * 4; ++i) {
        bytes.push_back(std::uint8_t(std::lround(sums[i / 4][int(i % 4)] / counts[i / 4])));
    }
    return bytes;
}

/// The references were developed at three times their size. Twice that size, with four samples, is what a CPU can
/// afford.
Bytes draw_case(const std::filesystem::path& folder, const nlohmann::json& entry, uvec2 compared) {
    Scene scene = load(folder / entry.at("model").get<std::string>());
    scene.set_environment(folder / entry.at("environment").get<std::string>());
    Camera camera{.vertical_fov_radians = entry.at("verticalFoV").get<double>() * std::numbers::pi / 180};
    camera.look_at({}, vector_of(entry.at("forward"))).position = vector_of(entry.at("eye"));
    const uvec2 size = 2u * compared;
    const View view{scene, camera, {size.x, size.y}};
    const Settings settings =
        Settings().set("antialiasing.samples", 4).set("environment.background", entry.at("renderSkybox").get<bool>());
    const Frame frame = shared_engine().render_still({&view, 1}, settings, std::vector{Output::linear});
    expect_no_validation_messages();
    return develop_and_shrink(frame.views.front().linear, size, compared);
}

// The suite's two other cases have faulty references.
TEST(Fidelity, PicturesAreTwiceAsCloseToCyclesAsFilamentsAre) {
    SKIP_WITHOUT_DATA();
    const std::filesystem::path folder = data_folder() / "fidelity";
    const nlohmann::json cases = nlohmann::json::parse(read_text(folder / "cases.json")).at("cases");
    double our_sum = 0;
    double filament_sum = 0;
    for (const std::string name : {"Avocado", "MaterialsVariantsShoe", "SheenChair", "NormalTangentMirrorTest",
                                   "ClearCoatTest", "TextureTransformTest"}) {
        const auto entry =
            std::find_if(cases.begin(), cases.end(), [&](const auto& each) { return each.at("name") == name; });
        ASSERT_NE(entry, cases.end()) << name;
        const ImageData cycles = load_image(folder / name / "cycles.png");
        const double ours = mean_difference(draw_case(folder, *entry, cycles.size), cycles.bytes());
        const double filament = mean_difference(load_image(folder / name / "filament.png").bytes(), cycles.bytes());
        std::printf("%-26s Oriel %.1f, Filament %.1f\n", name.c_str(), ours, filament);
        EXPECT_LT(ours, filament) << name;
        our_sum += ours;
        filament_sum += filament;
    }
    std::printf("%.2f of Filament's error\n", our_sum / filament_sum);
    EXPECT_LT(our_sum, 0.5 * filament_sum);
}

}  // namespace
}  // namespace oriel::test
