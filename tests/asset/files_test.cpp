#include <gmock/gmock.h>

#include "asset/image/color_table.h"
#include "asset/image/shared_images.h"
#include "base/error.h"
#include "support/refusal.h"
#include "support/surroundings.h"

namespace oriel::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST(Files, WhatWasReadIsNotReplacedUnderAnyName) {
    const ScratchFolder folder;
    const fs::path texture = folder.write("a.png", "x"), scene = folder.write("a.json", "{}");
    fs::create_symlink(texture, folder / "soft.png");
    fs::create_hard_link(texture, folder / "hard.png");
    check_replaceable(texture);
    const InputFile first(texture), second(scene, {}, FileRole::scene);
    for (const fs::path& name : {texture, folder / "soft.png", folder / "hard.png", folder / "./a.png", scene}) {
        EXPECT_THAT(refusal_of([&] { check_replaceable(name); }), HasSubstr("was read as an input")) << name;
    }
    check_replaceable(scene, FileRole::scene);
    EXPECT_THROW(check_replaceable(scene, FileRole::graph), Error);

    fs::rename(folder.write("b.png", "an artist's new version"), texture);
    EXPECT_THROW(check_replaceable(texture), Error);
    fs::remove(texture);
    check_replaceable(texture);
    check_replaceable(folder.write("a.png", "an output"));
}

TEST(Files, ANameIsFoundInAnyLetterCaseUnlessTwoFit) {
    const ScratchFolder folder;
    const fs::path file = folder.write("Maps/Oak.PNG");
    EXPECT_EQ(resolve(folder.path(), "maps\\oak.png", {}), file);
    folder.write("Maps/OAK.png");
    EXPECT_EQ(resolve(folder.path(), "Maps/Oak.PNG", {}), file);
    EXPECT_THAT(refusal_of([&] { resolve(folder.path(), "maps/oak.png", {}); }), HasSubstr("both OAK.png and Oak.PNG"));
}

TEST(Files, AHugeFileOfAnotherKindIsRefusedUnread) {
    const ScratchFolder folder;
    const fs::path file = folder.write("huge.png");
    fs::resize_file(file, std::uint64_t{1} << 40);  // sparse, and more than any machine could read
    EXPECT_THAT(refusal_of([&] { load_shared_texture(file, {}, true); }), HasSubstr("huge.png"));
    EXPECT_THAT(refusal_of([&] { load_shared_environment(file); }), HasSubstr("huge.png"));
    EXPECT_THAT(refusal_of([&] { load_color_table(file); }), HasSubstr("huge.png"));
}

TEST(Files, MessagesAreOneLineOfValidText) {
    EXPECT_EQ(printable("a\x1b[2J\n\xe9 é \xc2\x9b"), "a\\x1b[2J\\n\\xe9 é \\x9b");
    EXPECT_EQ(refusal_of([] { fail("{}", "\a"); }), "\\x07");
}

TEST(ColorTable, VideoRangeIsItsDomainAndErrorsQuoteNothing) {
    const ColorTable table = parse_color_table("LUT_IN_VIDEO_RANGE\nLUT_1D_SIZE 2\n0 0 0\n1 1 1\n", "a.cube");
    // Black and white then read the table at 64 and 940 of 1023.
    const auto place_of = [&](float value) {
        return (value - table.curves.low.x) / (table.curves.high.x - table.curves.low.x);
    };
    EXPECT_NEAR(place_of(0), 64.0 / 1023, 1e-6);
    EXPECT_NEAR(place_of(1), 940.0 / 1023, 1e-6);
    EXPECT_THAT(refusal_of([] { parse_color_table("password hunter2\n", "a.cube"); }),
                testing::AllOf(HasSubstr("a.cube: line 1"), testing::Not(testing::ContainsRegex("password|hunter"))));
}

}  // namespace
}  // namespace oriel::test
