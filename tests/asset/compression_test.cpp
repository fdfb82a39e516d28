#include <gmock/gmock.h>

#include <random>

#include "asset/cook/baked/baked.h"
#include "asset/cook/compress_textures.h"
#include "asset/image/blocks/bc7.h"
#include "asset/image/blocks/bc7_encoder.h"
#include "asset/image/blocks/block_image.h"
#include "asset/image/generate_image.h"
#include "asset/import/model_file.h"
#include "support/gltf/builder.h"
#include "support/refusal.h"
#include "support/surroundings.h"
#include "support/texel_errors.h"

namespace oriel::test {
namespace {

class ColorDice {
public:
    explicit ColorDice(uint seed) : random_(seed) {}

    uint below(uint end) { return uint(random_() % end); }
    Rgba8 color() { return {below(256), below(256), below(256), below(256)}; }

private:
    std::mt19937 random_;
};

/// The normals of egg-crate bumps that repeat every `width` texels, and slope by up to 45 degrees.
ImageData bumps_normal_map(uvec2 size, float width = 32) {
    return generate_image(size, PixelFormat::rgba8, [&](vec2 position) {
        const vec2 at = position * 2.0f * std::numbers::pi_v<float> / width;
        const vec2 slope(std::cos(at.x) * std::sin(at.y), std::sin(at.x) * std::cos(at.y));
        return vec4(glm::normalize(vec3(slope, 1)) * 0.5f + 0.5f, 1);
    });
}

ModelData model_with_texture(const ImageData& image, const Json& material = textured_material()) {
    Gltf file = model_of(make_quad(), material);
    file.add_texture(encode_png(image));
    const ScratchFolder folder;
    return load_model(file.write(folder.path()));
}

std::shared_ptr<const TextureData> only_texture(const ModelData& model) {
    return model.meshes.at(0).primitives.at(0).material->base_color_texture.texture;
}

TEST(Bc7, OneColourIsKeptExactly) {
    for (uint value = 0; value < 256; ++value) {
        TexelBlock texels;
        texels.fill({value, 255 - value, value * 7 % 256, value * 3 % 256});
        ASSERT_TRUE(bc7::decode(bc7::encode(texels)) == texels) << value;
    }
}

TEST(Bc7, FlatRegionsInTheShapeOfAnyPartitionKeepTheirColours) {
    ColorDice dice(1);
    for (const uint subsets : {2, 3}) {
        for (uint number = 0; number < bc7::partition_count; ++number) {
            const std::array colors = {dice.color(), dice.color(), dice.color()};
            TexelBlock texels;
            for (uint i = 0; i < block_texels; ++i) {
                texels[i] = {uvec3(colors[bc7::partition_of(subsets, number).subset_of(i)]), 255};
            }
            const TexelBlock kept = bc7::decode(bc7::encode(texels));
            for (uint i = 0; i < block_texels; ++i) {
                // Endpoints of 5 bits are at most 4 levels off in each channel.
                ASSERT_LE(glm::distance(vec4(kept[i]), vec4(texels[i])), subsets == 2 ? 3 : 7)
                    << subsets << " " << number;
            }
        }
    }
}

TEST(Bc7, OpaqueStaysOpaqueAndNoTexelChangesSidesInTheAlphaTest) {
    ColorDice dice(2);
    for (int round = 0; round < 4000; ++round) {
        const uint least_passing = 1 + dice.below(255), color_spread = 1 << dice.below(9),
                   alpha_spread = 1 << dice.below(9);
        const bool is_opaque = round % 4 == 0;
        const uvec3 base(dice.color());
        TexelBlock texels;
        for (Rgba8& texel : texels) {
            const int alpha = int(least_passing + dice.below(2 * alpha_spread)) - int(alpha_spread);
            texel = {glm::min(base + uvec3(dice.color()) % color_spread, 255u),
                     is_opaque ? 255 : std::clamp(alpha, 0, 255)};
        }
        const TexelBlock kept = bc7::decode(bc7::encode(texels, is_opaque ? 0 : least_passing));
        for (uint i = 0; i < block_texels; ++i) {
            const uint threshold = is_opaque ? 255 : least_passing;
            ASSERT_EQ(kept[i].a >= threshold, texels[i].a >= threshold) << round;
        }
    }
}

TEST(Bc7, AnImageOfAnySizeIsReadAlikeWholeOrByThePixel) {
    const TextureData source = make_texture(bumps_normal_map({13, 6}), false);
    const ImageData blocks = compress(source), texels = decompress(blocks);
    EXPECT_THAT(blocks.levels, testing::ElementsAre(testing::SizeIs(8 * 16), testing::SizeIs(2 * 16),
                                                    testing::SizeIs(16), testing::SizeIs(16)));
    for (uint i = 0; i < 13 * 6; ++i)
        ASSERT_EQ(read_pixel(blocks, {i % 13, i / 13}), read_pixel(texels, {i % 13, i / 13}));
    EXPECT_LT(rms_error(texels.bytes(), source.bytes()), 4);
}

TEST(CompressedModel, NormalsTurnByUnderTwoDegreesHoweverFineTheirBumps) {
    for (const float width : {8.0f, 16.0f, 24.0f, 32.0f, 64.0f}) {
        const ImageData source = bumps_normal_map({64, 64}, width);
        ModelData model = model_with_texture(source);
        compress_textures(model);
        EXPECT_TRUE(only_texture(model)->is_compressed() || width < 32) << width;
        const std::shared_ptr<const TextureData> kept = uncompressed(only_texture(model));
        double sum = 0;
        for (uint i = 0; i < 64 * 64; ++i) {
            const auto normal = [&](const ImageData& image) {
                return glm::normalize(dvec3(image.pixels<Rgba8>()[i]) - 127.5);
            };
            sum += std::acos(std::min(glm::dot(normal(source), normal(*kept)), 1.0));
        }
        EXPECT_LT(sum / (64 * 64), 2 * std::numbers::pi / 180) << width;
    }
}

TEST(CompressedModel, TakesAQuarterAndKeepsWhatEveryMipCovers) {
    const ImageData leaves = generate_image({128, 64}, PixelFormat::rgba8, [](vec2 at) {
        return vec4(0.2f, 0.3f + at.x / 200, at.y / 200, 0.3f + std::sin(at.x * 0.3f) * std::sin(at.y * 0.2f));
    });
    Json material = textured_material();
    material.update({{"alphaMode", "MASK"}, {"alphaCutoff", 0.3}});
    ModelData model = model_with_texture(leaves, material);
    const std::shared_ptr<const TextureData> source = only_texture(model);
    compress_textures(model);
    const std::shared_ptr<const TextureData> baked = only_texture(decode_baked(encode_baked(model)));
    ASSERT_EQ(baked->format, PixelFormat::bc7_srgb);
    EXPECT_EQ(baked->bytes().size() * 4, source->bytes().size());
    const ImageData kept = decompress(*baked);
    for (std::size_t level = 0; level < source->levels.size(); ++level) {
        for (std::size_t i = 3; i < source->levels[level].size(); i += 4) {
            ASSERT_EQ(kept.levels[level][i] >= 0.3 * 255, source->levels[level][i] >= 0.3 * 255) << level;
        }
    }
}

TEST(CompressedModel, LeavesPalettesAndNoiseAsTheyAre) {
    ColorDice dice(3);
    ImageData noise = make_blank_image({64, 64}, PixelFormat::rgba8);
    for (Rgba8& texel : noise.pixels<Rgba8>()) texel = dice.color();
    for (const ImageData& image : {noise, bumps_normal_map({32, 32})}) {
        ModelData model = model_with_texture(image);
        compress_textures(model);
        EXPECT_EQ(only_texture(model)->bytes(), image.bytes());
    }
}

TEST(CompressedModel, ABakedFileWithAShortOrInfiniteTextureIsRefused) {
    const auto refusal_with = [](PixelFormat format, const Bytes& texels) {
        ModelData model = model_with_texture(make_pattern({1, 1}));
        const auto texture = std::make_shared<TextureData>(TextureData{make_image({1, 1}, format, texels)});
        model.meshes[0].primitives[0].material =
            std::make_shared<MaterialData>(MaterialData{.base_color_texture = {texture}});
        return refusal_of([&] { decode_baked(encode_baked(model)); });
    };
    EXPECT_THAT(refusal_with(PixelFormat::bc7, Bytes(4)), testing::HasSubstr("texture 0: a mip has the wrong size"));
    EXPECT_THAT(refusal_with(PixelFormat::rgba16_float, Bytes(8, 0x7c)), testing::HasSubstr("not finite"));
    EXPECT_EQ(refusal_with(PixelFormat::rgba16_float, Bytes(8, 0x7b)), "(accepted)");
}

}  // namespace
}  // namespace oriel::test
