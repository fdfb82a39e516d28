// A format that only this test knows gets all that glTF gets from the cooker.
#include <gmock/gmock.h>

#include <atomic>
#include <sstream>

#include "asset/cook/baked/baked.h"
#include "asset/cook/cluster/block.h"
#include "asset/cook/cook.h"
#include "asset/generate/shapes.h"
#include "asset/image/image_io.h"
#include "asset/import/model_file.h"
#include "asset/import/model_reader.h"
#include "asset/import/side_files.h"
#include "support/gltf/builder.h"
#include "support/refusal.h"
#include "support/surroundings.h"

namespace oriel::test {
namespace {

/// Reads a ".ball" file, which holds the number of a sphere's segments and the name of its colour image.
class BallReader : public ModelReader {
public:
    static inline std::atomic<int> read_count = 0;

    BallReader(const InputFile& file, const LoadOptions& options) : text_(file.read()) {
        std::istringstream(std::string(text_of(text_))) >> segments_ >> image_name_;
        if (segments_ == 0) fail("has no number of segments");
        SideFiles side_files(file.path(), options);
        image_file_ = side_files.read_image({"the image", image_name_, image_name_});
        image_ = side_files.use(image_file_);
    }

    std::vector<ByteSpan> content() const override { return {text_, image_}; }

    UncookedModel read() override {
        ++read_count;
        UncookedModel model{.nodes = {ModelData::Node{.mesh = 0}}};
        auto material = std::make_shared<MaterialData>();
        material->base_color_texture.texture = model.add_texture({.name = image_name_, .image = image_, .srgb = true});
        model.meshes.emplace_back().primitives.push_back(
            {.geometry = UncookedGeometry{make_sphere(1, segments_)}, .material = material});
        return model;
    }

private:
    Bytes text_;
    uint segments_ = 0;
    std::string image_name_;
    SideFile image_file_;
    ByteSpan image_;
};

class Importer : public testing::Test {
protected:
    Importer() { folder_.write("model/skin.png", text_of(encode_png(make_pattern({8, 4})))); }

    ModelData import_ball(std::string_view text, const LoadOptions& options = {}) const {
        const auto open = [](const InputFile& file, const LoadOptions& own,
                             Diagnostics&) -> std::unique_ptr<ModelReader> {
            return std::make_unique<BallReader>(file, own);
        };
        return import_model(folder_.write("model/a.ball", text), {{".ball"}, open}, options);
    }

    ScratchFolder folder_;
};

TEST_F(Importer, ANewFormatGetsClustersLevelsTangentsAndMips) {
    const ModelData model = import_ball("48 skin.png");
    const ModelData::Primitive& ball = model.meshes.at(0).primitives.at(0);
    EXPECT_GT(ball.mesh->coarsest.lod_error, 0);
    EXPECT_FALSE(decode_cluster(*ball.mesh, 0).tangents.empty());
    EXPECT_TRUE(ball.mesh->words == cook_mesh(make_sphere(1, 48), Detail::all_levels).words);
    const TextureData& skin = *ball.material->base_color_texture.texture;
    EXPECT_EQ(skin.format, PixelFormat::rgba8_srgb);
    EXPECT_EQ(skin.levels.size(), 4);
    EXPECT_EQ(skin.bytes(), make_pattern({8, 4}).bytes());
    EXPECT_THAT(model.warnings, testing::IsEmpty());
}

TEST_F(Importer, ANewFormatIsCached) {
    const LoadOptions options{.lod = false, .cache_folder = folder_ / "cache"};
    const int before = BallReader::read_count;
    const Bytes cooked = encode_baked(import_ball("224 skin.png", options));
    EXPECT_TRUE(encode_baked(import_ball("224 skin.png", options)) == cooked);
    EXPECT_EQ(BallReader::read_count - before, 1);
}

TEST_F(Importer, ANewFormatsErrorsAndWarningsNameTheFile) {
    EXPECT_THAT(refusal_of([&] { import_ball("round"); }), testing::EndsWith("a.ball: has no number of segments"));
    folder_.write("cut.png", "\x89PNG");
    EXPECT_THAT(refusal_of([&] { import_ball("8 ../cut.png"); }),
                testing::HasSubstr("a.ball: the image is '../cut.png', which lies outside the model's folder"));
    const ModelData model = import_ball("8 ../cut.png", {.allow = {folder_.path()}});
    EXPECT_THAT(model.warnings, testing::ElementsAre(testing::EndsWith(
                                    "a.ball: ../cut.png is a truncated PNG image; drawn without this texture")));
    EXPECT_EQ(model.meshes.at(0).primitives.at(0).material->base_color_texture.texture, nullptr);
}

TEST(Cooker, TakesPlainFloatPixelsAndBakesThemAsHalves) {
    UncookedModel source;
    auto material = std::make_shared<MaterialData>();
    material->emissive_texture.texture =
        source.add_texture({.image = make_blank_image({4, 4}, PixelFormat::rgb32_float)});
    source.meshes.emplace_back().primitives.push_back({.geometry = UncookedGeometry{make_box()}, .material = material});
    Diagnostics diagnostics;
    const ModelData model = cook_model(std::move(source), diagnostics);
    const TextureData& glow = *model.meshes.at(0).primitives.at(0).material->emissive_texture.texture;
    EXPECT_EQ(glow.format, PixelFormat::rgba16_float);
    EXPECT_EQ(glow.levels.size(), 3);
    const ModelData baked = decode_baked(encode_baked(model));
    const TextureData& kept = *baked.meshes.at(0).primitives.at(0).material->emissive_texture.texture;
    EXPECT_EQ(kept.format, glow.format);
    EXPECT_EQ(kept.levels, glow.levels);
}

TEST(Cooker, LeavesOutAPrimitiveWhoseArraysDisagree) {
    const auto cook = [](bool with_sound_one) {
        UncookedModel source;
        auto& primitives = source.meshes.emplace_back().primitives;
        primitives.push_back({.geometry = UncookedGeometry{{.indices = {0, 1, 2}, .positions = {vec3(0)}}}});
        if (with_sound_one) primitives.push_back({.geometry = UncookedGeometry{make_box()}});
        Diagnostics diagnostics;
        return cook_model(std::move(source), diagnostics);
    };
    const ModelData model = cook(true);
    ASSERT_EQ(model.meshes.at(0).primitives.size(), 1);
    EXPECT_NE(model.meshes[0].primitives[0].material, nullptr);
    EXPECT_THAT(model.warnings, testing::ElementsAre(testing::EndsWith("the primitive is left out")));
    EXPECT_EQ(refusal_of([&] { cook(false); }), "a mesh of 1 vertices has the index 1");
}

}  // namespace
}  // namespace oriel::test
