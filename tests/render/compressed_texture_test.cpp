#include <gtest/gtest.h>

#include "gpu/device.h"
#include "support/gltf/ktx2_files.h"
#include "support/pixels.h"

namespace oriel::test {
namespace {

/// Draws a texture over a whole picture, on the device as it is or as if it lacked BC7.
ViewPictures draw_texels(const TextureData& texture, uvec2 size, bool with_bc7) {
    const bool supported = shared_device()->samples_bc7;
    shared_device()->samples_bc7 = supported && with_bc7;
    Stage stage;
    MaterialData material = two_sided(unlit());
    material.base_color_texture = {std::make_shared<TextureData>(texture),
                                   {.magnify = Filter::nearest, .minify = Filter::nearest, .mips = MipFilter::nearest}};
    stage.place(stage.add(make_plane(vec2(size))), stage.add(material),
                placed({size.x / 2.0, size.y / -2.0, 0}, dvec3(1), std::numbers::pi / 2, {1, 0, 0}));
    ViewPictures pictures = stage.draw(pixel_view(size), {Output::linear});
    shared_device()->samples_bc7 = supported;
    return pictures;
}

/// Random bits are valid blocks. Each mode of BC7 is made as common as any other.
TextureData random_bc7_texture(uvec2 size) {
    TextureData texture{{size, PixelFormat::bc7, random_uastc_levels(size, 1)}};
    for (Bytes& level : texture.levels) {
        for (std::size_t i = 0; i < level.size(); i += 16) level[i] = std::uint8_t((level[i] | 1) << (i / 16 % 8));
    }
    return texture;
}

// The driver's decoder is the reference for Oriel's own.
TEST(CompressedTexture, LooksTheSameOnADeviceThatLacksBc7) {
    constexpr uvec2 size(250, 126);
    const TextureData texture = random_bc7_texture(size);
    for (const uvec2 picture : {size, mip_size(size, 1)}) {
        const ViewPictures compressed = draw_texels(texture, picture, true);
        EXPECT_LT(color_errors(compressed, draw_texels(texture, picture, false)).worst, 1e-3) << picture.x;
        if (picture != size) continue;
        for (uint pixel = 0; pixel < size.x * size.y; ++pixel) {
            const dvec3 expected(read_pixel(texture, {pixel % size.x, pixel / size.x}));
            ASSERT_LT(glm::distance(color_of(compressed, pixel), expected), 2e-3) << pixel;
        }
    }
}

TEST(CompressedTexture, ALevelThatTakesSeveralUploadsArrivesWhole) {
    constexpr uvec2 size(2058, 2058), picture(42, 42);
    TextureData texture = random_bc7_texture(size);
    texture.levels.resize(1);
    const ViewPictures drawn = draw_texels(texture, picture, true);
    for (uint pixel = 0; pixel < picture.x * picture.y; ++pixel) {
        const uvec2 texel = uvec2(pixel % picture.x, pixel / picture.x) * 49u + 24u;
        ASSERT_LT(glm::distance(color_of(drawn, pixel), dvec3(read_pixel(texture, texel))), 2e-3) << pixel;
    }
}

}  // namespace
}  // namespace oriel::test
