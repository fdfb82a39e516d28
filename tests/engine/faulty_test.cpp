// Files as exporters really write them: the rows of faulty/README.md in the test data.
#include <gmock/gmock.h>

#include "support/engine.h"
#include "support/gltf/builder.h"
#include "support/refusal.h"

namespace oriel::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

fs::path faulty(const std::string& row, const std::string& file = "input.glb") {
    return data_folder() / "faulty" / row / file;
}

Pictures draw_from_front(const Scene& scene) {
    return draw({scene, Camera{}.look_at({0, 0, 3}, {0, 0, 0}), {33, 33}});
}

constexpr std::size_t middle = 33 * 33 / 2;

TEST(FaultyData, EachInputDrawsAsItsTwin) {
    SKIP_WITHOUT_DATA();
    int count = 0;
    for (const fs::directory_entry& row : fs::directory_iterator(data_folder() / "faulty")) {
        if (!fs::exists(row.path() / "twin.glb") || row.path().filename() == "min-version") continue;
        SCOPED_TRACE(row.path());
        const Pictures input = draw_from_front(load(row.path() / "input.glb"));
        const Pictures twin = draw_from_front(load(row.path() / "twin.glb"));
        EXPECT_GT(covered_pixels(twin), 20);
        EXPECT_LT(difference(input.linear, twin.linear).max, 0.004);
        EXPECT_LT(difference(input.depth, twin.depth).max, 1e-5);
        ++count;
    }
    EXPECT_GE(count, 15);
    EXPECT_THAT(refusal_of([] { load(faulty("min-version")); }), HasSubstr("/asset/minVersion"));
}

TEST(FaultyData, TheOtherRowsGiveTheirValues) {
    SKIP_WITHOUT_DATA();
    for (const auto& [row, wanted] : {std::pair{"specgloss-vertex-color", 0.4}, {"specgloss-zero-specular", 0.0}}) {
        Scene scene = load(faulty(row));
        scene.set_environment(faulty(row, "white.hdr"));
        const Pictures pictures = draw_from_front(scene);
        for (std::size_t channel = 0; channel < 3; ++channel)
            EXPECT_NEAR(pictures.linear[middle * 4 + channel], wanted, 0.01);
    }

    const Scene blended = load(faulty("blend-label"));
    blended.roots().front().set_class_id(3);
    EXPECT_NEAR(draw_from_front(blended).depth[middle], 3, 1e-5);

    Scene quad = load(faulty("exr-layer-names", "quad.glb"));
    quad.set_environment(faulty("exr-layer-names", "twin.exr"));
    const Pictures twin = draw_from_front(quad);
    quad.set_environment(faulty("exr-layer-names", "input.exr"));
    EXPECT_EQ(draw_from_front(quad).linear, twin.linear);

    for (const auto& [row, low, high] :
         {std::tuple{"dem-nodata-9999", 500, 516}, {"dem-signed", -8, 8}, {"dem-geotiff", 500, 516}}) {
        const Bounds bounds = load(faulty(row, "input.json")).bounds().value();
        EXPECT_NEAR(bounds.min.y, low, 1e-3) << row;
        EXPECT_NEAR(bounds.max.y, high, 1e-3) << row;
    }
}

TEST(SpecularGlossiness, AMirrorReflectsItsSpecularColourWhateverItsVertexColours) {
    MeshData quad = make_quad();
    quad.colors.assign(4, vec4(0, 0, 1, 1));
    const ScratchFolder folder;
    const Json material = Json::parse(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness":
        {"diffuseFactor": [0, 0, 0, 1], "specularFactor": [0.6, 0.3, 0]}}})");
    Scene scene = load(model_of(quad, material).write(folder.path()));
    scene.set_environment(folder.write("white.hdr", "#?RADIANCE\n\n-Y 1 +X 1\n\x80\x80\x80\x81"));
    const Pictures pictures = draw_from_front(scene);
    EXPECT_THAT(std::span(pictures.linear).subspan(middle * 4, 3),
                testing::Pointwise(testing::FloatNear(0.01f), {0.6f, 0.3f, 0.0f}));
}

}  // namespace
}  // namespace oriel::test
