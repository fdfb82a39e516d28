#include <gmock/gmock.h>

#include <cstring>

#include "asset/image/blocks/block_image.h"
#include "asset/import/model_file.h"
#include "support/gltf/builder.h"
#include "support/gltf/ktx2_files.h"
#include "support/refusal.h"
#include "support/surroundings.h"
#include "support/texel_errors.h"

namespace oriel::test {
namespace {

using testing::HasSubstr;

TextureData ktx2_texture(const Bytes& file, AlphaUse alpha = {}) {
    return decode_texture(file, "a.ktx2", true, alpha);
}

const TextureData& base_color_of(const ModelData& model, std::size_t mesh = 0) {
    return *model.meshes.at(mesh).primitives.at(0).material->base_color_texture.texture;
}

TEST(Ktx2, Etc1sGivesTheColoursOfItsBlocksAtAnySize) {
    for (const uvec2 size : {uvec2(1, 1), uvec2(4, 4), uvec2(3, 13), uvec2(21, 10), uvec2(40, 36)}) {
        std::vector<Etc1sSlice> slices;
        for (const uint seed : {size.x, size.y + 100}) {
            slices.push_back(random_etc1s_slice(size, seed));
            EXPECT_EQ(decode_image(etc1s_file(size, slices), "").bytes(), etc1s_image(size, slices).bytes());
        }
    }
}

TEST(Ktx2, TheSecondOfTwoChannelsIsGreen) {
    const std::vector<Etc1sSlice> slices = {{{uvec3(31), 0, 0}}, {{uvec3(0), 7, ~0u}}};
    EXPECT_EQ(decode_image(etc1s_file({1, 1}, slices, true), "").bytes(), (Bytes{255 - 8, 183, 0, 255}));
}

// Random bits reach every mode and pattern many times, and the invalid ones too. The checksum is that of the texels
// which Khronos's decoder gives for them: uastc_rgba8_unorm.wasm of Basis-Universal-Transcoders.
TEST(Ktx2, RandomUastcBlocksDecodeAsKhronosDecodesThem) {
    const Bytes blocks = random_uastc_levels({512, 512}, 1).front();
    uint checksum = 0;
    // In an image that is one block wide, the texels of each block lie together.
    constexpr uvec2 column(4, 16384);
    const std::size_t column_bytes = image_byte_count(column, PixelFormat::bc7);
    for (auto first = blocks.begin(); first != blocks.end(); first += std::ptrdiff_t(column_bytes)) {
        const Bytes level(first, first + std::ptrdiff_t(column_bytes));
        const ImageData image = decode_image(uastc_file(column, {level}, true), "");
        for (const std::uint8_t byte : image.bytes()) checksum = checksum * 31 + byte;
    }
    EXPECT_EQ(checksum, 0xf5c97213u);
}

TEST(Ktx2, TranscodingUastcKeepsTheFilesMipsAndLosesLittle) {
    constexpr uvec2 size(250, 130);
    const std::vector<Bytes> levels = random_uastc_levels(size, 2);
    const TextureData texture = ktx2_texture(uastc_file(size, levels, false));
    ASSERT_EQ(texture.format, PixelFormat::bc7_srgb);
    EXPECT_EQ(ktx2_texture(uastc_file(size, levels, true)).levels, texture.levels);
    const ImageData texels = decompress(texture);
    ASSERT_EQ(texels.levels.size(), levels.size());
    for (uint level = 0; level < levels.size(); ++level) {
        const ImageData exact = decode_image(uastc_file(mip_size(size, level), {levels[level]}, false), "");
        EXPECT_LT(rms_error(texels.levels[level], exact.bytes()), level == 0 ? 1.2 : 3) << level;
    }
}

TEST(Ktx2, MipsAreBuiltIfTheFileLacksSomeOrAlphaIsTested) {
    constexpr uvec2 size(32, 32);
    std::vector<Bytes> levels = random_uastc_levels(size, 3);
    const Bytes whole = uastc_file(size, levels, false);
    levels.pop_back();
    for (const auto& [file, alpha] : {std::pair(uastc_file(size, levels, false), AlphaUse{}), {whole, {0.5f}}}) {
        EXPECT_EQ(ktx2_texture(file, alpha).levels,
                  compress(make_texture(decode_image(whole, ""), true, alpha), alpha.cutoff).levels);
    }
}

TEST(Ktx2, AFileThatIsCutShortIsRefusedByName) {
    constexpr uvec2 size(8, 5);
    for (const Bytes& whole :
         {etc1s_file(size, {random_etc1s_slice(size, 1)}), uastc_file(size, random_uastc_levels(size, 1), true)}) {
        for (auto end = whole.begin() + 4; end != whole.end(); ++end) {
            ASSERT_THAT(refusal_of([&] { ktx2_texture({whole.begin(), end}); }), HasSubstr("a.ktx2 is a truncated"));
        }
    }
}

TEST(Ktx2, AFalseOrUnsupportedHeaderIsRefusedByItsField) {
    constexpr uvec2 size(8, 8);
    const Bytes etc1s = etc1s_file(size, {random_etc1s_slice(size, 1)});
    const Bytes uastc = uastc_file(size, {random_uastc_levels(size, 1)[0]}, true);
    const std::tuple<const Bytes*, std::size_t, std::vector<uint>, const char*> faults[] = {
        {&uastc, 4, {0xbb313120}, "not of version 2"},
        {&uastc, 12, {43}, "vkFormat 43"},
        {&uastc, 20, {1 << 20}, "a side must have 1 to 16384"},
        {&uastc, 20, {16384, 16384}, "level 0: 16384x16384 pixels need 268435456 bytes, but it has 64"},
        {&uastc, 20, {4}, "need 32 bytes, but it has more"},
        {&uastc, 36, {6}, "cube map"},
        {&uastc, 40, {5}, "levelCount is 5"},
        {&uastc, 44, {3}, "supercompressionScheme 3"},
        {&uastc, 80, {~0u, ~0u}, "level 0: it needs"},
        {&uastc, 88, {20}, "level 0: its data ends too early"},
        {&uastc, 148, {0}, "level 0: Zstandard reports"},
        {&etc1s, 20, {16384, 16384}, "level 0: "},
        {&etc1s, 148, {0x00040000}, "level 0: it uses endpoint 0 of 0"},
        {&etc1s, 148, {0x0004ffff}, "its endpoints: "},
        {&etc1s, 176, {~0u}, "a slice of level 0"},
    };
    for (const auto& [whole, offset, words, message] : faults) {
        Bytes file = *whole;
        std::memcpy(&file[offset], words.data(), words.size() * sizeof(uint));
        EXPECT_THAT(refusal_of([&] { ktx2_texture(file); }), testing::AllOf(HasSubstr("a.ktx2 "), HasSubstr(message)));
    }
}

TEST(Ktx2, GltfPrefersItToTheFallbackUnlessItCannotBeRead) {
    Gltf file = model_of(make_quad(), textured_material());
    file.add_texture(encode_png(make_pattern({2, 2})));
    file["/textures/0/extensions/KHR_texture_basisu/source"] = file.add("images", {{"uri", "a.ktx2"}});
    Bytes& image = file.side_files["a.ktx2"] = etc1s_file({8, 8}, {random_etc1s_slice({8, 8}, 1)});
    const ScratchFolder folder;
    const ModelData sound = load_model(file.write(folder.path()));
    EXPECT_EQ(base_color_of(sound).size, uvec2(8));
    EXPECT_THAT(sound.warnings, testing::IsEmpty());

    image.pop_back();
    const ModelData flawed = load_model(file.write(folder.path()));
    EXPECT_EQ(base_color_of(flawed).size, uvec2(2));
    EXPECT_THAT(flawed.warnings, testing::ElementsAre(testing::ContainsRegex("a.ktx2.*truncated.*fallback is drawn")));
}

// The reference's images are the originals at a quarter of the size. Comparing them with a mip at a sixteenth leaves
// out how each was filtered.
TEST(Ktx2, RealFilesLookLikeThePicturesThatTheyWereMadeFrom) {
    SKIP_WITHOUT_DATA();
    const ModelData model = load_model(data_folder() / "models/Ktx2Quads.glb");
    const ModelData reference = load_model(data_folder() / "models/Ktx2Quads-reference.glb");
    EXPECT_THAT(model.warnings, testing::IsEmpty());
    for (const std::size_t mesh : {0, 1}) {
        ASSERT_EQ(base_color_of(model, mesh).format, PixelFormat::bc7_srgb);
        const TextureData rebuilt = make_texture(decompress(base_color_of(model, mesh)), true);
        const TextureData expected = make_texture(base_color_of(reference, mesh), true);
        EXPECT_LT(rms_error(rebuilt.levels.at(4), expected.levels.at(2)), 4) << mesh;
    }
}

}  // namespace
}  // namespace oriel::test
