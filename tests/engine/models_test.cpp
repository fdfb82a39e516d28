// Model files, drawn.
#include <gmock/gmock.h>

#include "support/engine.h"
#include "support/gltf/twins.h"
#include "support/refusal.h"

namespace oriel::test {
namespace {

namespace fs = std::filesystem;

constexpr Size size{64, 64};

Scene load_gltf(const Gltf& file) {
    const ScratchFolder folder;
    return load(file.write(folder.path()));
}

Camera front_camera() {
    return Camera{}.look_at({0.4, 0.7, 5.5}, {0, 0, 0});
}

Pictures draw_gltf(const Gltf& file, bool framed = false) {
    const Scene scene = load_gltf(file);
    const Camera camera = framed                         ? scene.framing_camera(size)
                          : scene.camera_names().empty() ? front_camera()
                                                         : scene.camera("0");
    // Twins may order their triangles differently, and so be simplified differently.
    return draw({scene, camera, size}, one_sample().set("lod.error_pixels", 0));
}

/// The pixels in which some channel differs by more than `tolerance`.
template <class Value>
std::size_t differing_pixels(const std::vector<Value>& one, const std::vector<Value>& other, std::size_t channels,
                             double tolerance) {
    std::size_t count = 0;
    for (std::size_t first = 0; first < one.size(); first += channels) {
        bool differs = false;
        for (std::size_t i = first; i < first + channels; ++i)
            differs |= !(std::abs(double(one[i]) - other[i]) <= tolerance);
        count += differs;
    }
    return count;
}

class DrawnTwins : public testing::TestWithParam<std::size_t> {};

TEST_P(DrawnTwins, LookTheSame) {
    const Twins& pair = all_twins()[GetParam()];
    const Pictures input = draw_gltf(pair.input, pair.framed), twin = draw_gltf(pair.twin, pair.framed);
    EXPECT_GE(covered_pixels(twin), 16);
    // Rounding may move an edge across the centre of a pixel or two.
    constexpr std::size_t stray_pixels = 2;
    EXPECT_NEAR(covered_pixels(input), covered_pixels(twin), stray_pixels);
    EXPECT_LE(differing_pixels(input.display, twin.display, 4, 2 + pair.texel_tolerance), stray_pixels);
    EXPECT_LE(differing_pixels(input.normal, twin.normal, 3, 0.01), stray_pixels);
}

INSTANTIATE_TEST_SUITE_P(Gltf, DrawnTwins, testing::Range(std::size_t{0}, all_twins().size()),
                         [](const auto& info) { return all_twins()[info.param].name; });

TEST(Models, TwinsThatShouldDifferDo) {
    const Pictures plain = draw_gltf(twins("Fan").twin);
    EXPECT_GT(differing_pixels(plain.display, draw_gltf(twins("TextureTransform").twin).display, 4, 5),
              covered_pixels(plain) / 2);
    EXPECT_GT(covered_pixels(draw_gltf(twins("LineLoop").twin)),
              covered_pixels(draw_gltf(twins("LineStrip").twin)) + 20);
}

TEST(Models, ATextureIsUprightAndKeepsItsColours) {
    Gltf file = model_of(make_quad(), textured_material());
    const ImageData image = make_pattern({2, 2});
    file.add_texture(encode_png(image));
    file["/textures/0/sampler"] = file.add("samplers", {{"magFilter", 9728}});
    file["/materials/0/extensions/KHR_materials_unlit"] = Json::object();
    Camera camera{.position = {0, 0, 1}, .projection = Projection::orthographic};
    const Pictures pictures = draw({load_gltf(file), camera, {2, 2}}, one_sample().set("tonemap.operator", "linear"));
    EXPECT_LE(difference(pictures.display, image.bytes()).max, 1);
}

TEST(Models, AnEmptySceneShowsTheBackground) {
    const Pictures pictures = draw_gltf(Gltf{});
    EXPECT_EQ(covered_pixels(pictures), 0);
    EXPECT_EQ(pictures.display, draw({Scene(), front_camera(), size}).display);
}

/// A GLB file with its tangents renamed to a private attribute of the same length, which loaders pass over.
std::string without_tangents(std::string glb) {
    constexpr std::string_view name = "\"TANGENT\"";
    for (std::size_t place = glb.find(name); place != std::string::npos; place = glb.find(name)) glb[place + 1] = '_';
    return glb;
}

TEST(ModelData, NormalMapsLookTheSameWithoutTangentsOnMirroredUvsToo) {
    SKIP_WITHOUT_DATA();
    const fs::path original = data_folder() / "models/NormalTangentMirrorTest.glb";
    const ScratchFolder folder;
    const std::string stripped = without_tangents(read_text(original));
    ASSERT_TRUE(stripped != read_text(original));
    const Pictures supplied = draw_file(original, {256, 256});
    const Pictures derived = draw_file(folder.write("stripped.glb", stripped), {256, 256});
    // Every pixel is within 2 levels of 255, and its normal within a fifth of a degree.
    EXPECT_EQ(differing_pixels(supplied.display, derived.display, 4, 2), 0);
    EXPECT_EQ(differing_pixels(supplied.normal, derived.normal, 3, 0.0035), 0);
}

TEST(ModelData, EveryModelIsDrawn) {
    SKIP_WITHOUT_DATA();
    std::map<std::string, Pictures> drawn;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(data_folder())) {
        const fs::path& file = entry.path();
        if (file.extension() != ".glb" && file.extension() != ".gltf") continue;
        SCOPED_TRACE(file);
        if (file.parent_path().parent_path().filename() == "faulty") continue;
        const Pictures& pictures = drawn[file.lexically_relative(data_folder())] = draw_file(file, size);
        EXPECT_GT(covered_pixels(pictures), 100);
        EXPECT_TRUE(
            std::ranges::all_of(pictures.linear, [](float value) { return std::isfinite(value) && value >= 0; }));
    }
    for (const auto& [compressed, original] : {std::pair("Avocado-WebP.glb", "Avocado.glb"),
                                               {"Fox-Meshopt.glb", "Fox.glb"},
                                               {"Box-Draco/Box.gltf", "Box.glb"},
                                               {"RiggedFigure-Draco/RiggedFigure.gltf", "RiggedFigure.glb"}}) {
        const std::string folder = "models/";
        EXPECT_LT(difference(drawn[folder + compressed].display, drawn[folder + original].display).mean, 0.5)
            << compressed;
    }
}

}  // namespace
}  // namespace oriel::test
