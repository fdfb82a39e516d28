#include <functional>
#include <random>

#include "asset/image/color_table.h"
#include "post/board.h"

namespace oriel::test {
namespace {

using testing::HasSubstr;
using Triple = std::array<double, 3>;
using Mapping = std::function<Triple(Triple)>;

std::string line_of(const Triple& entry) {
    return std::to_string(entry[0]) + " " + std::to_string(entry[1]) + " " + std::to_string(entry[2]) + "\n";
}

std::string cube_entries(int side, const Mapping& mapping) {
    std::string text;
    const double last = side - 1;
    for (int blue = 0; blue < side; ++blue) {
        for (int green = 0; green < side; ++green) {
            for (int red = 0; red < side; ++red) text += line_of(mapping({red / last, green / last, blue / last}));
        }
    }
    return text;
}

Triple each(Triple color, const std::function<double(double)>& change) {
    return {change(color[0]), change(color[1]), change(color[2])};
}

/// A column for each of many colours.
class Grade : public testing::Test {
protected:
    Grade() {
        std::mt19937 random(2);  // NOLINT(bugprone-random-generator-seed)
        for (int x = 0; x < 64; ++x) {
            const Triple color = each({}, [&](double) { return from_srgb(double(random() % 256) / 255); });
            colors.push_back(color);
            board.card({float(color[0]), float(color[1]), float(color[2])}, x + 0.5, 24, 1, 48);
        }
    }

    /// `mapping` takes scene light, and gives sRGB.
    void expect_grade(const Settings& settings, const Mapping& mapping) const {
        const Pictures pictures = board.still(settings, {Output::display, Output::linear});
        for (std::size_t x = 0; x < colors.size(); ++x) {
            expect_shown(pictures, x, 9, mapping(colors[x]));
            EXPECT_NEAR(radiance(pictures, x, 9), colors[x][1], 1e-3);
        }
    }

    Settings with_table(const std::string& text, Settings settings = plain()) {
        return settings.set("grade.lut", folder.write("tablé " + std::to_string(++files) + ".CUBE", text).string());
    }

    Board board;
    std::vector<Triple> colors;
    ScratchFolder folder;
    int files = 0;
};

TEST_F(Grade, ContrastTurnsAboutMidGrey) {
    expect_grade(plain().set("grade.contrast", 1.5), [](Triple color) {
        return each(color, [](double light) { return to_srgb(0.18 * std::pow(light / 0.18, 1.5)); });
    });
}

TEST_F(Grade, SaturationKeepsLuminance) {
    expect_grade(plain().set("grade.saturation", 0.25), [](Triple color) {
        const double luminance = 0.2126 * color[0] + 0.7152 * color[1] + 0.0722 * color[2];
        return each(color, [&](double light) { return to_srgb(std::lerp(luminance, light, 0.25)); });
    });
}

TEST_F(Grade, LiftGammaAndGainMoveBlackMidtonesAndWhite) {
    Settings settings = plain().set("grade.lift", "0.1,0,0").set("grade.gamma", "1,2,1").set("grade.gain", "1,1,0.5");
    expect_grade(settings, [](Triple color) {
        return Triple{0.1 + 0.9 * to_srgb(color[0]), std::sqrt(to_srgb(color[1])), to_srgb(color[2]) / 2};
    });
}

TEST(WhiteBalance, ShowsItsLightAsGrey) {
    Board board;
    board.wall({1.845f / 4, 0.826f / 4, 0.233f / 4});  // CIE illuminant A, of 2856 K, in linear Rec. 709
    const Pictures balanced = board.still(plain().set("grade.temperature", 2856));
    // A black body of 6500 K is a little pinker than sRGB's white.
    for (const std::size_t channel : {0, 1, 2}) EXPECT_NEAR(shown(balanced, 3, 3, channel), 255 * to_srgb(0.25), 4);
    const Pictures tinted = board.still(plain().set("grade.temperature", 2856).set("grade.tint", 0.3));
    EXPECT_GT(shown(tinted, 3, 3, 0), shown(tinted, 3, 3, 1) + 5);
    EXPECT_GT(shown(tinted, 3, 3, 2), shown(tinted, 3, 3, 1) + 5);
}

TEST(Vignette, DarkensTheCornersByItsShareAndSparesTheMiddle) {
    Board board;
    board.wall(grey(0.5));
    const Pictures pictures = board.still(plain().set("grade.vignette", 0.6).set("grade.vignette_start", 0.5));
    EXPECT_NEAR(shown(pictures, 44, 30), 255 * to_srgb(0.5), 1);
    EXPECT_NEAR(shown(pictures, 0, 0), 255 * to_srgb(0.2), 1.5);
    EXPECT_EQ(shown(pictures, 2, 5), shown(pictures, 61, 42));
}

TEST(Dither, CanBeTurnedOff) {
    Board board;
    board.wall(grey(from_srgb(120.5 / 255) + 0.04));
    Settings settings = plain().set("tonemap.operator", "pbr_neutral");
    const auto step = [&](const Pictures& pictures) { return std::abs(shown(pictures, 0, 0) - shown(pictures, 1, 0)); };
    EXPECT_EQ(step(board.still(settings)), 1);
    EXPECT_EQ(step(board.still(settings.set("grade.dither", false))), 0);
}

TEST_F(Grade, AnIdentityTableChangesNothing) {
    const Settings settings = plain().set("tonemap.operator", "agx").set("antialiasing.samples", 2);
    const Pictures before = board.still(settings);
    for (const int side : {2, 10, 33}) {
        const std::string text = "LUT_3D_SIZE " + std::to_string(side) + "\n" + cube_entries(side, std::identity());
        EXPECT_EQ(board.still(with_table(text, settings)).display, before.display) << side;
    }
    EXPECT_EQ(board.still(with_table("LUT_1D_SIZE 2\n0 0 0\n1 1 1", settings)).display, before.display);
}

TEST_F(Grade, ACubeIsReadRedFirstAndInterpolatedByTetrahedra) {
    // Only tetrahedra give the least and the greatest channel exactly.
    const Mapping mapping = [](Triple c) {
        return Triple{std::ranges::min(c), 0.7 * c[2] + 0.2 * c[0], std::max(c[0], c[1])};
    };
    Settings settings = with_table("LUT_3D_SIZE 4\n" + cube_entries(4, mapping));
    expect_grade(settings, [&](Triple color) { return mapping(each(color, to_srgb)); });
    expect_grade(settings.set("grade.lut_weight", 0.5), [&](Triple color) {
        const Triple from = each(color, to_srgb);
        const Triple to = mapping(from);
        return Triple{(from[0] + to[0]) / 2, (from[1] + to[1]) / 2, (from[2] + to[2]) / 2};
    });
}

TEST_F(Grade, CurvesFollowTheirDomainAndComeBeforeACube) {
    const std::string header =
        "\xef\xbb\xbfTitle \"a # b\"\r\n# note\r\n\r\nlut_1d_size\t3\r\nDomain_Min 0 0 .5\r\nDOMAIN_MAX 2 +1 1e0\r\n";
    const std::string curves = " 0 1 0\r\n1 0 0.5 # note\r0 1 1\r\n";
    const Mapping mapping = [](Triple color) {
        const auto [red, green, blue] = each(color, to_srgb);
        return Triple{red, std::abs(2 * green - 1), std::max(2 * blue - 1, 0.0)};
    };
    expect_grade(with_table(header + curves), mapping);
    const Mapping turn = [](Triple color) { return Triple{color[1], color[2], color[0]}; };
    expect_grade(with_table(header + "LUT_3D_SIZE 2\n" + curves + cube_entries(2, turn)),
                 [&](Triple color) { return turn(mapping(color)); });
}

TEST(ColorTable, AMalformedOneIsRefusedByLine) {
    const std::pair<const char*, const char*> cases[] = {
        {"", "line 1: the file ends without"},
        {"0 0 0", "line 1: an entry comes before"},
        {"#\nLUT_3D_SIZE 1", "line 2: LUT_3D_SIZE is 1, but must be a whole number from 2 to 129"},
        {"LUT_3D_SIZE 100000", "line 1: LUT_3D_SIZE is 100000"},
        {"LUT_1D_SIZE 2.5", "line 1: LUT_1D_SIZE is 2.5"},
        {"LUT_1D_SIZE 2\r\nlut_1d_size 2", "line 2: lut_1d_size is given twice"},
        {"LUT_1D_SIZE 2\nSHAPE 3", "line 2: this is neither an entry nor a keyword"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 1", "line 3: an entry needs 3 numbers, but has 2"},
        {"LUT_1D_SIZE 2\n0 0 0 0", "line 2: an entry needs 3 numbers, but has 4"},
        {"LUT_1D_SIZE 2\n0 nan 0", "line 2: a value is not a number"},
        {"LUT_1D_SIZE 2\n0 1e40 0", "line 2: a value is not a number"},
        {"LUT_1D_SIZE 2\n0 0,5 0", "line 2: a value is not a number"},
        {"LUT_1D_SIZE 2\n0 0 0\nTITLE \"late\"", "line 3: a word stands among the entries"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 1 1\n1 1 1", "line 4: the table already has all its 2 entries"},
        {"LUT_3D_SIZE 2\n0 0 0\n1 1 1\n", "line 3: the file ends after 2 of its 8 entries"},
        {"DOMAIN_MIN 0 1 0\nLUT_1D_SIZE 2\n0 0 0", "line 1: the domain's maximum must lie above"}};
    for (const auto& [text, words] : cases) {
        EXPECT_THAT(refusal_of([&] { parse_color_table(text, "a.cube"); }), HasSubstr(std::string("a.cube: ") + words));
    }
}

TEST_F(Grade, ABadTableRefusesItsSceneOrItsFrameUntilItIsMended) {
    const std::filesystem::path file = folder.write("look.cube", "LUT_1D_SIZE 2\n0 0 0\n");
    const std::string scene = R"({"settings": {"grade": {"lut": "look.cube"}}})";
    EXPECT_THAT(refusal_of([&] { Scene::parse(scene, folder.path()); }),
                testing::AllOf(HasSubstr("/settings/grade/lut"), HasSubstr("look.cube: line 2")));
    const Settings settings = plain().set("grade.lut", file.string());
    EXPECT_THAT(refusal_of([&] { board.still(settings); }), HasSubstr("look.cube: line 2"));
    folder.write("look.cube", "LUT_1D_SIZE 2\n1 0 0\n1 0 0\n");
    expect_shown(board.still(settings), 4, 4, {1, 0, 0});
    std::filesystem::create_directory(folder / "inner");
    EXPECT_THAT(refusal_of([&] { Scene::parse(scene, folder.path(), {.confine_to = folder / "inner"}); }),
                HasSubstr("outside"));
}

}  // namespace
}  // namespace oriel::test
