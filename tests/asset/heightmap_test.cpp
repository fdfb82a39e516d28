#include "asset/terrain/heightmap.h"

#include <gmock/gmock.h>
#include <png.h>

#include "asset/image_io.h"
#include "support/refusal.h"
#include "support/surroundings.h"

namespace oriel::test {
namespace {

using testing::HasSubstr;

constexpr uvec2 size(131, 3);

std::vector<std::uint16_t> levels() {
    std::vector<std::uint16_t> values(std::size_t{size.x} * size.y);
    for (std::size_t index = 0; index < values.size(); ++index) values[index] = std::uint16_t(index * 12345 + 1);
    return values;
}

template <class Value>
void expect_samples(const Grid<float>& grid, const std::vector<Value>& values, float divisor) {
    ASSERT_EQ(grid.size(), ivec2(size));
    for (uint index = 0; index < values.size(); ++index) {
        ASSERT_EQ(grid.at({index % size.x, index / size.x}), float(values[index]) / divisor) << index;
    }
}

TEST(Heightmap, EveryFormatKeepsAllItsBits) {
    const ScratchFolder folder;
    const std::vector<std::uint16_t> wide = levels();
    const std::vector<std::uint8_t> narrow(wide.begin(), wide.end());
    const auto save_png = [&](const char* name, uint format, const void* pixels) {
        png_image image{.version = PNG_IMAGE_VERSION, .width = size.x, .height = size.y, .format = format};
        EXPECT_NE(png_image_write_to_file(&image, (folder / name).c_str(), 0, pixels, 0, nullptr), 0);
        return load_heightmap(folder / name, {}, {});
    };
    expect_samples(save_png("Höhe 16.PNG", PNG_FORMAT_LINEAR_Y, wide.data()), wide, 65535);
    expect_samples(save_png("8.png", PNG_FORMAT_GRAY, narrow.data()), narrow, 255);
    std::vector<std::uint16_t> rgb;
    for (const std::uint16_t value : wide) rgb.insert(rgb.end(), 3, value);
    expect_samples(save_png("rgb.png", PNG_FORMAT_LINEAR_RGB, rgb.data()), wide, 65535);

    std::string little, big;
    for (const std::uint16_t value : wide) {
        little += {char(value), char(value >> 8)};
        big += {char(value >> 8), char(value)};
    }
    expect_samples(load_heightmap(folder.write("a.R16", little), {size}, {}), wide, 65535);
    expect_samples(load_heightmap(folder.write("b.raw", big), {size, {}, ByteOrder::big}, {}), wide, 65535);
    expect_samples(load_heightmap(folder.write("c.r8", text_of(narrow)), {size}, {}), narrow, 255);

    std::vector<float> metres(wide.begin(), wide.end());
    for (float& value : metres) value = value / 7 - 400;
    write_exr(folder / "d.exr", size, 1, metres);
    expect_samples(load_heightmap(folder / "d.exr", {}, {}), metres, 1);
    const std::string_view floats(reinterpret_cast<const char*>(metres.data()), metres.size() * sizeof(float));
    expect_samples(load_heightmap(folder.write("e.r32", floats), {size}, {}), metres, 1);
    EXPECT_EQ(load_heightmap(folder.write("square.raw", std::string(50, 'x')), {}, {}).size(), ivec2(5));
}

TEST(Heightmap, WhatDoesNotFitIsRefusedByName) {
    const ScratchFolder folder;
    const auto refusal = [&](const char* name, const std::string& bytes, const RawLayout& layout = {}) {
        return refusal_of([&] { load_heightmap(folder.write(name, bytes), layout, {}); });
    };
    EXPECT_THAT(refusal("a.raw", std::string(100, 'x'), {uvec2(8, 9)}),
                HasSubstr("a.raw: has 100 bytes, but 8x9 samples of 16 bits take 144"));
    EXPECT_THAT(refusal("b.raw", std::string(100, 'x')), HasSubstr("give its \"size\""));
    EXPECT_THAT(refusal("c.r32", std::string(16, '\xff')), HasSubstr("nan in column 0 of row 0"));
    EXPECT_THAT(refusal("d.raw", ""), HasSubstr("each side must be 2 to"));
    EXPECT_THAT(refusal("e.png", "\x89PNG"), HasSubstr("e.png: is a truncated PNG"));
    EXPECT_THAT(refusal("f.tif", "II*"), HasSubstr("f.tif: is no heightmap"));
}

TEST(Heightmap, UpsamplingKeepsTheSamplesAndFollowsAParabola) {
    const auto parabola = [](vec2 place) { return place.x * place.x - 3 * place.x * place.y; };
    const Grid<float> fine = upsample(make_grid({6, 5}, [&](ivec2 place) { return parabola(place); }), 4);
    ASSERT_EQ(fine.size(), ivec2(21, 17));
    for (int y = 4; y <= 12; ++y) {
        for (int x = 4; x <= 16; ++x) EXPECT_NEAR(fine.at({x, y}), parabola(vec2(x, y) / 4.0f), 1e-4);
    }
    EXPECT_EQ(fine.at({20, 16}), parabola({5, 4}));
}

}  // namespace
}  // namespace oriel::test
