#include "asset/terrain/heightmap.h"

#include <gmock/gmock.h>
#include <png.h>
#include <tiffio.h>

#include <numeric>

#include "asset/image/image_io.h"
#include "support/refusal.h"
#include "support/surroundings.h"

namespace oriel::test {
namespace {

using testing::HasSubstr;

constexpr uvec2 size(131, 3);

Heightmap read(const std::filesystem::path& file, const RawLayout& layout = {}, std::optional<double> no_data = {}) {
    return load_heightmap(file, layout, no_data, {});
}

/// In strips or in tiles, compressed, and in either byte order.
template <class Value>
void write_tiff(const std::filesystem::path& file, std::vector<Value> values, const char* mode, bool is_tiled) {
    const std::unique_ptr<TIFF, void (*)(TIFF*)> tiff(TIFFOpen(file.c_str(), mode), TIFFClose);
    const int format = std::is_floating_point_v<Value> ? SAMPLEFORMAT_IEEEFP
                       : std::is_signed_v<Value>       ? SAMPLEFORMAT_INT
                                                       : SAMPLEFORMAT_UINT;
    for (const auto& [tag, value] : {std::pair<uint, uint>{TIFFTAG_IMAGEWIDTH, size.x},
                                     {TIFFTAG_IMAGELENGTH, size.y},
                                     {TIFFTAG_BITSPERSAMPLE, 8 * sizeof(Value)},
                                     {TIFFTAG_SAMPLEFORMAT, format},
                                     {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
                                     {TIFFTAG_COMPRESSION, COMPRESSION_LZW}}) {
        TIFFSetField(tiff.get(), tag, value);
    }
    if (!is_tiled) {
        for (uint row = 0; row < size.y; ++row) TIFFWriteScanline(tiff.get(), &values[std::size_t{row} * size.x], row);
        return;
    }
    constexpr std::size_t side = 16;
    TIFFSetField(tiff.get(), TIFFTAG_TILEWIDTH, uint(side));
    TIFFSetField(tiff.get(), TIFFTAG_TILELENGTH, uint(side));
    for (uint left = 0; left < size.x; left += side) {
        std::vector<Value> tile(side * side);
        for (std::size_t row = 0; row < size.y; ++row) {
            std::copy_n(&values[row * size.x + left], std::min<std::size_t>(side, size.x - left), &tile[row * side]);
        }
        TIFFWriteTile(tiff.get(), tile.data(), left, 0, 0, 0);
    }
}

std::vector<std::uint16_t> levels() {
    std::vector<std::uint16_t> values(std::size_t{size.x} * size.y);
    for (std::size_t index = 0; index < values.size(); ++index) values[index] = std::uint16_t(index * 12345 + 1);
    return values;
}

template <class Value>
void expect_samples(const Heightmap& map, const std::vector<Value>& values, float divisor) {
    const Grid<float>& grid = map.samples;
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
        return read(folder / name);
    };
    expect_samples(save_png("Höhe 16.PNG", PNG_FORMAT_LINEAR_Y, wide.data()), wide, 65535);
    expect_samples(save_png("8.png", PNG_FORMAT_GRAY, narrow.data()), narrow, 255);
    EXPECT_EQ(read(folder / "8.png", {}, 255).void_count, std::ranges::count(narrow, 255));
    std::vector<std::uint16_t> rgb;
    for (const std::uint16_t value : wide) rgb.insert(rgb.end(), 3, value);
    expect_samples(save_png("rgb.png", PNG_FORMAT_LINEAR_RGB, rgb.data()), wide, 65535);

    std::string little, big;
    for (const std::uint16_t value : wide) {
        little += {char(value), char(value >> 8)};
        big += {char(value >> 8), char(value)};
    }
    expect_samples(read(folder.write("a.R16", little), {size}), wide, 65535);
    expect_samples(read(folder.write("b.raw", big), {size, {}, ByteOrder::big}), wide, 65535);
    expect_samples(read(folder.write("c.r8", text_of(narrow)), {size}), narrow, 255);

    std::vector<float> metres(wide.begin(), wide.end());
    for (float& value : metres) value = value / 7 - 400;
    write_exr(folder / "d.exr", size, 1, metres);
    expect_samples(read(folder / "d.exr"), metres, 1);
    const std::string_view floats(reinterpret_cast<const char*>(metres.data()), metres.size() * sizeof(float));
    expect_samples(read(folder.write("e.r32", floats), {size}), metres, 1);
    EXPECT_EQ(read(folder.write("square.raw", std::string(50, 'x'))).samples.size(), ivec2(5));
}

TEST(Heightmap, TiffAndSignedSamplesAreInMetres) {
    const ScratchFolder folder;
    std::vector<std::int16_t> whole(std::size_t{size.x} * size.y);
    std::iota(whole.begin(), whole.end(), -200);
    const std::vector<float> floats(whole.begin(), whole.end());
    for (const bool is_tiled : {false, true}) {
        write_tiff(folder / "a.TIF", whole, "wb", is_tiled);
        write_tiff(folder / "b.tiff", floats, "wl", is_tiled);
        expect_samples(read(folder / "a.TIF"), whole, 1);
        expect_samples(read(folder / "b.tiff"), whole, 1);
        EXPECT_EQ(read(folder / "a.TIF").unit, Heightmap::Unit::metres);
    }
    std::string big;
    for (const std::int16_t value : whole) big += {char(value >> 8), char(value)};
    const Heightmap raw = read(folder.write("c.raw", big), {size, RawType::int16, ByteOrder::big});
    expect_samples(raw, whole, 1);
    EXPECT_EQ(raw.unit, Heightmap::Unit::metres);
}

TEST(Heightmap, VoidsAreFilledFromAroundThem) {
    const ScratchFolder folder;
    const auto with_void = [&](float mark, std::optional<double> no_data = {}) {
        std::vector<float> heights(25);
        std::iota(heights.begin(), heights.end(), 500.0f);
        heights[12] = mark;
        const std::string_view bytes(reinterpret_cast<const char*>(heights.data()), heights.size() * sizeof(float));
        return read(folder.write("a.r32", bytes), {}, no_data);
    };
    for (const Heightmap& map : {with_void(-9999), with_void(-32768), with_void(std::nanf("")),
                                 with_void(std::numeric_limits<float>::lowest()), with_void(7, 7)}) {
        EXPECT_EQ(map.void_count, 1);
        EXPECT_NEAR(map.samples.at({2, 2}), 512, 3);
        EXPECT_EQ(map.samples.range(), vec2(500, 524));
    }
    EXPECT_EQ(with_void(7).samples.at({2, 2}), 7);
}

TEST(Heightmap, WhatDoesNotFitIsRefusedByName) {
    const ScratchFolder folder;
    const auto refusal = [&](const char* name, const std::string& bytes, const RawLayout& layout = {}) {
        return refusal_of([&] { read(folder.write(name, bytes), layout); });
    };
    EXPECT_THAT(refusal("a.raw", std::string(100, 'x'), {uvec2(8, 9)}),
                HasSubstr("a.raw: has 100 bytes, but 8x9 samples of 16 bits take 144"));
    EXPECT_THAT(refusal("b.raw", std::string(100, 'x')), HasSubstr("give its \"size\""));
    EXPECT_THAT(refusal("c.r32", std::string(16, '\xff')), HasSubstr("c.r32: "));
    EXPECT_THAT(refusal("d.raw", ""), HasSubstr("each side must be 2 to"));
    EXPECT_THAT(refusal("e.png", "\x89PNG"), HasSubstr("e.png: is a truncated PNG"));
    EXPECT_THAT(refusal("f.tif", std::string("II*\0\10\0\0\0", 8)), HasSubstr("f.tif: "));
    EXPECT_THAT(refusal("g.dem", "text"), HasSubstr("g.dem: is no heightmap"));
}

TEST(Heightmap, UpsamplingKeepsTheSamplesAndFollowsAParabola) {
    const auto parabola = [](vec2 place) { return place.x * place.x - 3 * place.x * place.y; };
    const Heights fine = upsample(make_heights({6, 5}, [&](ivec2 place) { return parabola(place); }), 4);
    ASSERT_EQ(fine.size(), ivec2(21, 17));
    for (int y = 4; y <= 12; ++y) {
        for (int x = 4; x <= 16; ++x) EXPECT_NEAR(fine.at({x, y}), parabola(vec2(x, y) / 4.0f), 1e-4);
    }
    EXPECT_EQ(fine.at({20, 16}), parabola({5, 4}));
}

}  // namespace
}  // namespace oriel::test
