// Billboards and text.
#include "overlay/ink.h"

namespace oriel::test {
namespace {

std::filesystem::path kerned_font() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path() / "kerned.ttf";
}

Ink ink_of_text(const std::string& text, const std::vector<std::pair<std::string, std::string>>& fields = {}) {
    Board board({240, 160});
    Entity entity = at(board, 120, 80).set("text.text", text).set("text.size", 40);
    for (const auto& [field, value] : fields) entity.set("text." + field, value);
    return ink_of(board.still(plain()));
}

TEST(Billboard, FacesAsItIsToldAndCoversWhatItsSizeSays) {
    Board board({64, 64});
    Entity sign = board.view.scene.create().set("billboard.size", 10).set_scale({2, 1, 1});
    board.view.camera.look_at({12, 16, 15}, {0, 0, 0});  // 25 m away
    for (const auto& [facing, share] :
         {std::pair("camera", 1.0), {"upright", std::hypot(12, 15) / 25}, {"entity", 15.0 / 25}}) {
        sign.set("billboard.facing", facing);
        const Ink ink = ink_of(board.still(plain()));
        EXPECT_NEAR(ink.area, 200 * share, 2) << facing;
        EXPECT_LT(std::hypot(ink.x - 32, ink.y - 32), 0.05);
    }
}

TEST(Billboard, ShrinksWithDistanceUnlessItsSizeIsInPixels) {
    Board board = in_perspective();
    Entity sign = at(board, 0, 0, -25).set("billboard.size", 10).set("billboard.anchor", "0,1");
    const Ink far = ink_of(board.still(plain()));
    EXPECT_EQ(std::tie(far.left, far.top, far.right, far.bottom), std::tuple(50, 30, 70, 50));
    sign.set("billboard.in_pixels", true);
    EXPECT_NEAR(ink_of(board.still(plain())).area, 100, 0.5);
}

TEST(Billboard, ShowsItsTextureUprightAndIsSortedByDistance) {
    const ScratchFolder folder;
    Pictures image{.size = {16, 8}};
    for (int texel = 0; texel < 16 * 8; ++texel) {
        image.display.insert(image.display.end(),
                             {255, 0, 0, std::uint8_t(texel % 16 < 8 && texel / 16 < 4 ? 255 : 0)});
    }
    save(image, Output::display, folder / "tête à tête.png");
    Board board;
    at(board, 32, 24, 1).set("billboard.texture", (folder / "tête à tête.png").string()).set("billboard.size", 16);
    at(board, 32, 24, 0).set("billboard.size", 40).set("billboard.color", "0,1,0,0.5");
    const Pictures pictures = board.still(plain());
    expect_shown(pictures, 22, 19, {1, 0, 0});
    expect_shown(pictures, 42, 19, {0, to_srgb(0.5), 0});
    expect_shown(pictures, 22, 29, {0, to_srgb(0.5), 0});
}

TEST(Text, HasTheSameInkAtAnySizeAndSharpEdgesWhenLarge) {
    const double usual = ink_of_text("Og&é").area / (40 * 40);
    for (const double size : {12, 90}) {
        EXPECT_NEAR(ink_of_text("Og&é", {{"size", std::to_string(size)}}).area / (size * size) / usual, 1, 0.06)
            << size;
    }
    // A hyphen is a rectangle, whose corners a plain distance field would round off.
    const Ink hyphen = ink_of_text("-", {{"size", "400"}});
    EXPECT_NEAR(hyphen.area / (hyphen.right - hyphen.left) / (hyphen.bottom - hyphen.top), 1, 0.03);
    const Ink outlined = ink_of_text("-", {{"size", "400"}, {"outline", "0.05"}, {"outline_color", "1,1,1,1"}});
    EXPECT_NEAR(hyphen.left - outlined.left, 20, 1);
}

TEST(Text, AnOutlineDoesNotCutLettersThatJoin) {
    const double bare = ink_of_text("____").area;
    EXPECT_NEAR(ink_of_text("____", {{"outline", "0.1"}}).area / bare, 1, 0.03);
}

TEST(Text, IsUtf8WithAnyLineEnds) {
    EXPECT_EQ(ink_of_text("e\xcc\x81").area, ink_of_text("é").area);
    EXPECT_GT(ink_of_text("é").area, ink_of_text("e").area);
    EXPECT_GT(ink_of_text("\xff").area, 0);
    const Ink lines = ink_of_text("one\ntwo");
    for (const Ink& same :
         {ink_of_text("one\r\ntwo"), ink_of_text("one\rtwo"), ink_of_text("one two", {{"wrap", "3"}})}) {
        EXPECT_EQ(std::tie(same.area, same.left, same.top, same.bottom),
                  std::tie(lines.area, lines.left, lines.top, lines.bottom));
    }
    EXPECT_NEAR(ink_of_text("H\n   ", {{"align", "end"}}).x - ink_of_text("H\n   ", {{"align", "start"}}).x,
                2 * 0.6 * 40, 0.1);
}

TEST(Text, AnotherFontIsKerned) {
    Scene scene;
    Entity entity = scene.create().set("ui.font", kerned_font().string());
    UiDocument document(entity);
    document.set("", "type", "text").set("", "font_size", 1000);
    const auto width = [&](const char* text) { return document.set("", "text", text).box("")->width; };
    EXPECT_LT(width("AV"), width("A") + width("V") - 30);
    EXPECT_NEAR(width("HH"), 2 * width("H"), 2);
    EXPECT_LT(width("i"), width("m") / 2);
}

TEST(Text, RefusesWhatIsNoFontAndWhatIsTooLong) {
    const ScratchFolder folder;
    Scene scene;
    Entity sign = scene.create("sign").set("text.text", "kept");
    const std::string file = folder.write("broken.ttf", "not a font");
    EXPECT_THAT(refusal_of([&] { sign.set("text.font", file); }), testing::HasSubstr("broken.ttf is not a whole"));
    const std::string cut = folder.write("cut.ttf", read_text(kerned_font()).substr(0, 68000));
    EXPECT_THAT(refusal_of([&] { sign.set("text.font", cut); }), testing::HasSubstr("cut.ttf is not a whole"));
    EXPECT_THAT(refusal_of([&] { sign.set("text.font", "missing.ttf"); }), testing::HasSubstr("missing.ttf"));
    EXPECT_THAT(refusal_of([&] { sign.set("text.text", std::string(70000, 'x')); }), testing::HasSubstr("65536"));
    EXPECT_EQ(sign.get("text.text"), "kept");
}

}  // namespace
}  // namespace oriel::test
