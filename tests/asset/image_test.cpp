#include <gmock/gmock.h>
#include <rapidcheck.h>
#include <zlib.h>

#include <cmath>
#include <fstream>
#include <random>

#include "asset/image/image_io.h"
#include "asset/image/shared_images.h"
#include "support/gltf/encoders.h"
#include "support/images.h"
#include "support/refusal.h"
#include "support/surroundings.h"

namespace oriel::test {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

ImageData noise(uvec2 size, uint seed) {
    std::mt19937 random(seed);
    ImageData image = rgba_image(size, Bytes(std::size_t{size.x} * size.y * 4));
    for (std::uint8_t& value : image.bytes()) value = random() % 256;
    return image;
}

double mean_light(const Bytes& pixels) {
    double sum = 0;
    for (std::size_t i = 0; i < pixels.size(); i += 4) {
        const double value = pixels[i] / 255.0;
        sum += value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    }
    return sum * 4 / double(pixels.size());
}

TEST(Mips, KeepTheMeanLightAtAnySize) {
    EXPECT_TRUE(rc::check([](uint seed) {
        const uvec2 size{*rc::gen::inRange(1u, 70u), *rc::gen::inRange(1u, 70u)};
        const TextureData texture = make_texture(noise(size, seed), true);
        RC_ASSERT(texture.levels.size() == std::size_t(std::bit_width(std::max(size.x, size.y))));
        for (uint level = 1; level < texture.levels.size(); ++level) {
            RC_ASSERT(texture.levels[level].size() == mip_size(size, level).x * mip_size(size, level).y * 4);
            RC_ASSERT(std::abs(mean_light(texture.levels[level]) - mean_light(texture.levels[level - 1])) < 0.005);
        }
    }));
}

TEST(Mips, OfDataAreAveragedAsTheyAre) {
    EXPECT_THAT(make_texture(rgba_image({2, 1}, {0, 10, 255, 0, 200, 20, 255, 100}), false).levels[1],
                ElementsAre(100, 15, 255, 50));
}

TEST(Images, EveryEightBitValueSurvivesReadingAndWriting) {
    for (const PixelFormat format : {PixelFormat::r8, PixelFormat::rgba8, PixelFormat::rgba8_srgb}) {
        for (int value = 0; value < 256; ++value) {
            const ImageData source = make_image({1, 1}, format, Bytes(image_byte_count({1, 1}, format), value));
            ImageData copy = make_blank_image({1, 1}, format);
            write_pixel(copy, {0, 0}, read_pixel(source, {0, 0}));
            ASSERT_EQ(copy.bytes(), source.bytes());
        }
    }
}

TEST(Mips, OfGreyAndFloatImagesKeepTheirMeanInAFormatThatCanBeSampled) {
    using enum PixelFormat;
    for (const auto& [given, cooked] :
         {std::pair(r8, r8), {r16, r16}, {r32_float, r32_float}, {rgb32_float, rgba16_float}}) {
        const float brightest = given == r8 || given == r16 ? 1 : 1000;
        ImageData image = make_blank_image({5, 2}, given);
        write_pixel(image, {4, 1}, vec4(brightest));
        const TextureData texture = make_texture(image, false);
        ASSERT_EQ(texture.format, cooked);
        ASSERT_EQ(texture.levels.size(), 3);
        EXPECT_EQ(read_pixel(texture, {4, 1}).r, brightest);
        EXPECT_NEAR(read_pixel(make_image({1, 1}, cooked, texture.levels[2]), {0, 0}).r / brightest, 0.1, 0.004);
    }
}

/// The share of a level that passes `cutoff` when filtered bilinearly.
double coverage(const TextureData& texture, uint level, float cutoff) {
    constexpr int samples = 20000;
    const uvec2 size = mip_size(texture.size, level);
    std::mt19937 random(level);
    std::uniform_real_distribution<double> unit;
    int passed = 0;
    for (int i = 0; i < samples; ++i) {
        const uint x = random(), y = random();
        const double across = unit(random), down = unit(random);
        const auto alpha = [&](uint dx, uint dy) {
            return texture.levels[level][((y + dy) % size.y * size.x + (x + dx) % size.x) * 4 + 3] / 255.0;
        };
        passed += std::lerp(std::lerp(alpha(0, 0), alpha(1, 0), across), std::lerp(alpha(0, 1), alpha(1, 1), across),
                            down) >= cutoff;
    }
    return double(passed) / samples;
}

TEST(Mips, KeepAlphaCoverageAndTheColourOfWhatIsVisible) {
    const auto blades = [](uint x, uint y) {
        return std::sin(x * 0.5 + 9 * std::sin(y * 0.05) + 5 * std::sin(x * 0.04)) > 0.8;
    };
    const auto netting = [](uint x, uint y) { return x % 4 == 0 || y % 4 == 0; };
    for (const auto& pattern : std::vector<std::function<bool(uint, uint)>>{blades, netting}) {
        ImageData image = rgba_image({256, 256});
        for (uint i = 0; i < 256 * 256; ++i) {
            const Bytes texel = pattern(i % 256, i / 256) ? Bytes{20, 180, 40, 255} : Bytes{255, 0, 255, 0};
            image.bytes().insert(image.bytes().end(), texel.begin(), texel.end());
        }
        for (const float cutoff : {0.2f, 0.5f, 0.8f}) {
            const TextureData texture = make_texture(image, true, {cutoff});
            const double expected = coverage(texture, 0, cutoff);
            for (uint level = 0; level <= 6; ++level) {
                EXPECT_NEAR(coverage(texture, level, cutoff), expected, 0.05) << "level " << level << " at " << cutoff;
                const Bytes& pixels = texture.levels[level];
                for (std::size_t i = 0; i < pixels.size(); i += 4)
                    ASSERT_THAT(std::span(&pixels[i], 3), ElementsAre(20, 180, 40));
            }
        }
    }
}

TEST(Images, EightBitGreyIsWrittenAsSuch) {
    const Bytes levels = noise({5, 3}, 1).bytes();
    const Bytes png = encode_png(make_image({15, 4}, PixelFormat::r8, levels));
    EXPECT_THAT(std::span(png).subspan(24, 2), ElementsAre(8, 0));  // the header's bit depth and colour type
    Bytes expected;
    for (const std::uint8_t level : levels) expected.insert(expected.end(), {level, level, level, 255});
    EXPECT_EQ(decode_image(png, "grey").bytes(), expected);
}

TEST(Images, EveryTruncationIsRefused) {
    const ImageData image = noise({24, 24}, 1);
    for (const Bytes& whole :
         {encode_png(image), encode_jpeg(image, false, false), encode_jpeg(image, false, true), encode_webp(image)}) {
        for (std::size_t size = 0; size + 32 < whole.size(); size += 13) {
            ASSERT_THAT(refusal_of([&] { decode_image(ByteSpan(whole).first(size), "wood"); }),
                        testing::StartsWith("wood "));
        }
    }
}

/// A figure in KiB from the kernel's account of this process.
std::size_t memory_figure(std::string_view name) {
    std::ifstream status("/proc/self/status");
    std::size_t value = 0;
    for (std::string word; status >> word && word != name;) continue;
    status >> value;
    return value;
}

TEST(Images, LargeJpegsThatBreakOffLateAreRefusedWithoutTheMemoryOfTheirPixels) {
    const ImageData image = rgba_image({4200, 4200}, Bytes(std::size_t{4200} * 4200 * 4, 255));
    const auto expect_cheap_refusal = [](ByteSpan bytes) {
        std::ofstream("/proc/self/clear_refs") << 5;  // resets the peak
        const std::size_t before = memory_figure("VmHWM:");
        EXPECT_THAT(refusal_of([&] { decode_image(bytes, "wood"); }), HasSubstr("JPEG"));
        EXPECT_LT(memory_figure("VmHWM:") - before, 16 << 10);
    };
    for (const bool progressive : {false, true}) {
        Bytes jpeg = encode_jpeg(image, false, progressive);
        EXPECT_TRUE(decode_image(jpeg, "wood").bytes() == image.bytes());
        jpeg.resize(jpeg.size() - 20);
        expect_cheap_refusal(jpeg);
        jpeg.insert(jpeg.end(), {0xff, 0xd9});  // the end marker, too soon
        if (!progressive) expect_cheap_refusal(jpeg);
    }
}

TEST(Images, ALargeWebpIsReadOnlyIfItHoldsAllItsRows) {
    ImageData image = rgba_image({4200, 4201}, Bytes(std::size_t{4200} * 4201 * 4, 255));
    std::ranges::copy(noise({4200, 1}, 1).bytes(), image.bytes().end() - std::ptrdiff_t{4200} * 4);
    Bytes webp = encode_webp(image);
    EXPECT_EQ(decode_image(webp, "wood").size, image.size);
    webp.resize(webp.size() - 1000);
    // The lengths of the file and of its one chunk, each of which counts the bytes after it.
    for (const std::size_t offset : {4, 16}) {
        for (std::size_t i = 0; i < 4; ++i) webp[offset + i] = (webp.size() - offset - 4) >> (8 * i);
    }
    EXPECT_THAT(refusal_of([&] { decode_image(webp, "wood"); }), HasSubstr("damaged or animated WebP"));
}

TEST(Images, ADamagedExrIsRefusedWithNothingPrinted) {
    const ScratchFolder folder;
    write_exr(folder / "whole.exr", {8, 40}, std::vector<uint>(320, 7));
    const std::string whole = read_text(folder / "whole.exr");
    testing::internal::CaptureStderr();
    for (std::size_t size = 8; size < whole.size(); size += 7) {
        for (const std::string& file : {whole.substr(0, size), whole.substr(0, size) + std::string(400, '\xff')}) {
            if (file.size() > size && size + 16 > whole.size()) continue;  // only a checksum is left to spoil
            EXPECT_THAT(refusal_of([&] { load_shared_environment(folder.write("sky.exr", file)); }),
                        HasSubstr("sky.exr: "));
        }
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Images, HeadersThatPromiseGigabytesAreRefused) {
    Bytes png = encode_png(noise({4, 4}, 1));
    const auto put = [&](std::size_t offset, uint value) {
        for (std::size_t i = 0; i < 4; ++i) png[offset + i] = value >> (24 - 8 * i);
    };
    for (const auto& [side, message] :
         {std::pair(16000u, "promises 16000x16000 pixels"), {50000u, "is 50000x50000 pixels"}}) {
        put(16, side);
        put(20, side);
        put(29, crc32(0, &png[12], 17));
        EXPECT_THAT(refusal_of([&] { decode_image(png, "wood"); }), HasSubstr(message));
    }
    const ScratchFolder folder;
    const auto sky = folder.write("sky.hdr", "#?RADIANCE\n\n-Y 30000 +X 30000\nabcd");
    EXPECT_THAT(refusal_of([&] { load_shared_environment(sky); }), HasSubstr("sky.hdr: promises 30000x30000 pixels"));
}

TEST(Images, PngKeepsEveryByteWithAndWithoutAlpha) {
    const ScratchFolder folder;
    ImageData image = noise({7, 3}, 2);
    for (int round = 0; round < 2; ++round) {
        write_png(folder / "é a.png", image.size, image.bytes());
        EXPECT_EQ(load_image(folder / "é a.png").bytes(), image.bytes());
        for (std::size_t i = 3; i < image.bytes().size(); i += 4) image.bytes()[i] = 255;
    }
}

TEST(Images, RadianceRowsAreReadFlatOrInRuns) {
    const ScratchFolder folder;
    std::string file = "#?RADIANCE\r\nFORMAT=32-bit_rle_rgbe\r\n\r\n-Y 2 +X 8\r\n";
    file += "\2\2\0\10"s + "\x88\x80" + "\x86\x40\2\x20\x10" + "\x88\0"s + "\x88\x81";
    for (int x = 0; x < 8; ++x) file += "\x80\x80\x40\x92";
    const ImageData image = *load_shared_environment(folder.write("sky.hdr", file));
    EXPECT_EQ(image.size, uvec2(8, 2));
    EXPECT_EQ(image.pixels<vec3>()[0], vec3(1, 0.5, 0));
    EXPECT_EQ(image.pixels<vec3>()[7], vec3(1, 0.125, 0));
    EXPECT_EQ(image.pixels<vec3>()[15], vec3(131072, 131072, 65536));
    file.pop_back();
    EXPECT_THAT(refusal_of([&] { load_shared_environment(folder.write("sky.hdr", file)); }),
                HasSubstr("sky.hdr: is a truncated"));
}

TEST(Images, ExrKeepsFloatsAndLosesOnlyWhatIsNotLight) {
    const ScratchFolder folder;
    const auto file = folder / "sky.exr";
    write_exr(file, {1, 2}, 4, std::vector{0.1f, 222000.5f, 3.0f, 1.0f, -1.0f, std::nanf(""), 7.0f, 1.0f});
    EXPECT_THAT(load_shared_environment(file)->pixels<vec3>(), ElementsAre(vec3(0.1f, 222000.5f, 3), vec3(0, 0, 7)));
    std::vector<uint> ramp(600);
    for (uint i = 0; i < ramp.size(); ++i) ramp[i] = i;
    write_exr(file, {2, 300}, ramp);
    const ImageData grey = *load_shared_environment(file);
    for (const uint i : ramp) ASSERT_EQ(grey.pixels<vec3>()[i], vec3(float(i)));
    std::filesystem::resize_file(file, std::filesystem::file_size(file) - 40);
    EXPECT_THAT(refusal_of([&] { load_shared_environment(file); }), HasSubstr("sky.exr: is a truncated"));
}

TEST(Images, NpyHasItsShapeAndAlignedData) {
    const ScratchFolder folder;
    const std::vector<float> values{1, 2, 3, 4, 5, 6};
    write_npy(folder / "a.npy", {2, 1}, 3, values);
    const std::string file = read_text(folder / "a.npy");
    ASSERT_EQ(file.size(), 128 + 24);
    EXPECT_THAT(file, testing::StartsWith(
                          "\x93NUMPY\1\0\x76\0{'descr': '<f4', 'fortran_order': False, 'shape': (1, 2, 3), }"s));
    EXPECT_THAT(file.substr(128), AllOf(testing::StartsWith("\0\0\x80\x3f"s), testing::EndsWith("\0\0\xc0\x40"s)));
    write_npy(folder / "a.npy", {1, 2}, std::vector<uint>{7, 8});
    EXPECT_THAT(read_text(folder / "a.npy"), AllOf(HasSubstr("'<u4'"), HasSubstr("(2, 1)")));
}

TEST(Files, AFailedWriteLeavesNothingBehind) {
    const ScratchFolder folder;
    EXPECT_THAT(refusal_of([&] { write_file(folder / "absent/a.png", Bytes{1}); }),
                HasSubstr("absent/a.png: cannot be written"));
    EXPECT_THAT(refusal_of([&] { write_file(folder / std::string(300, 'a'), Bytes{1}); }),
                HasSubstr("cannot be written"));
    EXPECT_THAT(refusal_of([&] { InputFile(folder.path()).read(); }), HasSubstr("is a folder"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace oriel::test
