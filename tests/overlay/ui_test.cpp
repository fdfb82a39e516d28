#include "overlay/ink.h"

namespace oriel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::array<float, 4> box_of(const UiDocument& document, std::string_view id) {
    const UiBox box = document.box(id).value();
    return {box.x, box.y, box.width, box.height};
}

const std::string row = R"("root": {"direction": "row", "size": [50, 0], "padding": [4, 3], "gap": 2, "children": [
    {"id": "fixed", "size": [10, 14], "background": [1, 0, 0, 1]},
    {"id": "gone", "size": [99, 99], "visible": false},
    {"id": "one", "type": "bar", "value": 0.5, "size": [2, 0], "grow": 1, "color": [0, 1, 0, 1]},
    {"id": "two", "size": [2, 6], "grow": 3, "background": [0, 0, 1, 0.5]}]})";

Board showing(const std::string& entities) {
    Board board;
    board.view.scene = Scene::parse(R"({"environment": {"intensity": 0}, "entities": [)" + entities + "]}");
    return board;
}

TEST(UiLayout, ARowSharesItsSpareRoomAndAlignsItsChildren) {
    const Board board = showing(R"({"name": "ui", "ui": {)" + row + "}}");
    UiDocument document(board.view.scene.find("ui"));
    EXPECT_THAT(box_of(document, ""), ElementsAre(0, 0, 50, 20));
    EXPECT_THAT(box_of(document, "fixed"), ElementsAre(4, 3, 10, 14));
    EXPECT_THAT(box_of(document, "one"), ElementsAre(16, 3, 8, 14));
    EXPECT_THAT(box_of(document, "two"), ElementsAre(26, 3, 20, 6));
    EXPECT_FALSE(document.box("gone"));
    document.set("", "align", "end").set("", "justify", "center").remove("one").set("two", "grow", 0);
    EXPECT_THAT(box_of(document, "two"), ElementsAre(30, 11, 2, 6));
    document.set("", "direction", "column")
        .add("", "text", "words")
        .set("words", "text", "ab cd")
        .set("words", "font_size", 10);
    EXPECT_THAT(box_of(document, "words"), ElementsAre(16, 27, 30, 13));
    EXPECT_EQ(document.set("words", "size", "20,0").box("words")->height, 26);
}

TEST(Hud, LiesAtItsAnchorInExactColoursWhateverTheToneCurve) {
    Board board = showing(R"({"name": "ui", "ui": {"anchor": [1, 1], "offset": [-2, -3], )" + row + "}}");
    Settings settings =
        plain().set("tonemap.operator", "aces").set("antialiasing.mode", "taa").set("bloom.enabled", true);
    const Pictures pictures = board.frames(3, settings);
    const Ink red = ink_of(pictures, 0);
    EXPECT_EQ(std::tie(red.area, red.left, red.top), std::tuple(140, 64 - 52 + 4, 48 - 23 + 3));
    EXPECT_EQ(ink_of(pictures, 1).area, 4 * 14);
    EXPECT_NEAR(ink_of(pictures, 2).area, 20 * 6 / 2.0, 0.5);
    board.view.scene.find("ui").set("ui.view_height", 48);
    board.view.size = {128, 96};
    EXPECT_EQ(ink_of(board.frame(settings), 0).area, 4 * 140);
    EXPECT_EQ(ink_of(board.frame(settings.set("overlay.hud", false)), 0).area, 0);
}

TEST(Hud, RoundCornersTakeTheirAreaAway) {
    const Board board = showing(R"({"ui": {"root": {"size": [40, 30], "radius": 12, "background": [1, 1, 1, 1]}}})");
    EXPECT_NEAR(ink_of(board.still(plain())).area, 40 * 30 - (4 - std::numbers::pi) * 12 * 12, 2);
}

TEST(Widget, EqualsItsHudWhenSeenSquarelyAndIsHiddenBySurfaces) {
    const Pictures hud = showing(R"({"ui": {"anchor": [0.5, 0.5], )" + row + "}}").still(plain());
    const std::string widget =
        R"({"name": "ui", "position": [32, -24, 0], "ui": {"mode": "widget", "pixels_per_metre": 1, )" + row + "}}";
    for (const int scale : {1, 3}) {
        Board board = showing(widget);
        board.view.scene.find("ui").set("ui.scale", scale);
        EXPECT_LE(difference(board.still(plain().set("tonemap.operator", "linear")).display, hud.display).mean, 0.02)
            << scale;
        board.card(grey(0), 8, 24, 16, 48, 8);
        EXPECT_NEAR(ink_of(board.still(plain()), 0).area, 70, 0.5);
    }
}

TEST(UiDocument, RefusesWhatMakesNoSenseAndNamesThePlace) {
    const auto refusal = [](const std::string& root) {
        return refusal_of([&] { showing(R"({"ui": {"root": )" + root + "}}"); });
    };
    EXPECT_THAT(refusal(R"({"children": [{"id": "a"}, {"id": "a"}]})"), HasSubstr("/ui/root/children/1/id"));
    EXPECT_THAT(refusal(R"({"type": "button"})"), HasSubstr("needs an id"));
    EXPECT_THAT(refusal(R"({"text": "lost"})"), HasSubstr("/ui/root/text needs the type"));
    EXPECT_THAT(refusal(R"({"type": "image", "image": "missing.png"})"), HasSubstr("missing.png"));
    Scene scene;
    UiDocument document(scene.create());
    std::string parent;
    for (int depth = 2; depth <= 16; ++depth)
        document.add(std::exchange(parent, std::to_string(depth)), "box", std::to_string(depth));
    EXPECT_THAT(refusal_of([&] { document.add(parent, "box", "deep"); }), HasSubstr("16 levels"));
    EXPECT_THAT(refusal_of([&] { document.get("deep", "gap"); }), HasSubstr("no UI element \"deep\""));
    EXPECT_THAT(refusal_of([&] { document.remove(""); }), HasSubstr("root"));
}

TEST(Overlays, SurviveSavingAndEqualThemselvesInABatch) {
    const ScratchFolder folder;
    const Scene scene = Scene::load("examples/overlays.json");
    scene.save(folder / "saved.json");
    const Size size{120, 68};
    std::vector<View> views{{scene, scene.default_camera(size), size},
                            {Scene::load(folder / "saved.json"), scene.default_camera(size), size},
                            {scene, scene.default_camera(size), {33, 51}}};
    views[2].debug.arrow({}, {0, 2, 0}).text("x", 1, 1);
    views[2].selection = {scene.find("pump")};
    const Settings settings = plain();
    const Frame batch = draw(views, settings);
    EXPECT_EQ(batch.views[0].display, batch.views[1].display);
    for (std::size_t index = 0; index < views.size(); ++index)
        EXPECT_TRUE(same_pictures(batch.views[index], draw(views[index], settings))) << index;
    EXPECT_NE(batch.views[0].display, draw(views[0], plain().set("overlay.enabled", false)).display);
}

class Input : public testing::Test {
protected:
    bool point_at(double x, double y) { return input.move_pointer(board.view.camera, board.view.size, x, y); }

    std::vector<std::string> events() {
        constexpr std::array names{"enter", "leave", "click", "key"};
        std::vector<std::string> all;
        for (const UiEvent& event : input.take_events()) {
            all.push_back(names.at(std::size_t(event.type)) + (" " + event.entity.name()) + " " + event.element +
                          event.key);
        }
        return all;
    }

    Board board = showing(R"(
        {"name": "hud", "ui": {"root": {"direction": "row", "children": [{"type": "button", "id": "map", "size": [10, 10]},
            {"size": [10, 10]}, {"size": [10, 10], "background": [0, 0, 0, 0.5]}]}}},
        {"name": "sign", "position": [40, -30, 0], "ui": {"mode": "widget", "pixels_per_metre": 0.5,
            "root": {"type": "button", "id": "ring", "size": [10, 10]}}},
        {"name": "menu", "visible": false, "ui": {"modal": true, "anchor": [0, 1], "root": {"children": [
            {"type": "button", "id": "play", "size": [10, 10]}, {"type": "button", "id": "quit", "size": [10, 10]}]}}})");
    UiInput input{board.view.scene};
};

TEST_F(Input, AButtonIsEnteredClickedAndLeftAndShowsIt) {
    const int usual = shown(board.still(plain()), 5, 5);
    EXPECT_TRUE(point_at(5, 5));
    EXPECT_GT(shown(board.still(plain()), 5, 5), usual);
    EXPECT_TRUE(input.press());
    EXPECT_LT(shown(board.still(plain()), 5, 5), usual);
    EXPECT_TRUE(input.release());
    EXPECT_FALSE(input.key("w"));
    EXPECT_FALSE(point_at(15, 5));
    EXPECT_THAT(events(), ElementsAre("enter hud map", "click hud map", "leave hud map"));
    EXPECT_EQ(shown(board.still(plain()), 5, 5), usual);
}

TEST_F(Input, OnlyWhatIsSolidTakesThePointerAndADragIsNoClick) {
    EXPECT_FALSE(point_at(15, 5) || input.press());
    point_at(5, 5);
    EXPECT_FALSE(input.release());
    EXPECT_TRUE(input.press() && point_at(15, 5) && input.release());
    EXPECT_TRUE(point_at(25, 5) && input.press() && input.release());
    EXPECT_THAT(events(), ElementsAre("enter hud map", "leave hud map"));
}

TEST_F(Input, AWidgetIsHitWhereItIsDrawnUnlessSomethingHidesIt) {
    board.view.camera = Camera{}.look_at({10, -10, 40}, {40, -30, 0});
    board.view.scene.find("hud").set_visible(false);
    const Pictures pictures = board.still(plain());
    int differences = 0;
    int hits = 0;
    for (std::size_t y = 0; y < 48; y += 2) {
        for (std::size_t x = 0; x < 64; x += 2) {
            const bool hit = point_at(double(x) + 0.5, double(y) + 0.5);
            hits += hit;
            differences += hit != (from_srgb(shown(pictures, x, y) / 255.0) > 0.035);
        }
    }
    EXPECT_GT(hits, 60);
    EXPECT_LE(differences, 2);
    EXPECT_TRUE(point_at(32, 24));
    board.card(grey(0), 25, 20, 9, 9, 20);
    EXPECT_FALSE(point_at(32, 24));
}

TEST_F(Input, AMenuTakesAllWhileItIsVisibleAndKeysGoToItsFocus) {
    point_at(5, 5);
    Entity menu = board.view.scene.find("menu").set_visible(true);
    EXPECT_TRUE(input.press() && input.release() && point_at(6, 5) && input.key("w"));
    EXPECT_THAT(events(), ElementsAre("enter hud map", "leave hud map", "key menu w"));
    for (const char* key : {"tab", "enter", "down", "x", "down", "back_tab", "space"}) EXPECT_TRUE(input.key(key));
    EXPECT_THAT(events(), ElementsAre("click menu play", "key menu quitx", "click menu quit"));
    EXPECT_EQ(shown(board.still(plain()), 0, 43), 255) << "the focus has a ring";
    menu.set_visible(false);
    EXPECT_FALSE(input.key("enter") || point_at(15, 5));
    EXPECT_THAT(events(), IsEmpty());
}

TEST_F(Input, ACardReportsForItsChildrenAndAClearButtonGetsOnlyARing) {
    const Entity hud = board.view.scene.find("hud");
    UiDocument(hud).set("", "id", "card").set("map", "background", "0,0,0,0");
    point_at(25, 5);
    EXPECT_THAT(events(), ElementsAre("enter hud card"));
    input.focus(hud, "map");
    board.view.scene.find("sign").set_visible(false);
    EXPECT_NEAR(ink_of(board.still(plain())).area, 10 * 10 - 6 * 6, 0.1);
    EXPECT_THAT(refusal_of([&] { input.focus(board.view.scene.find("menu"), "play"); }),
                HasSubstr("no visible button"));
}

TEST_F(Input, TheFocusEndsByEscapeOrWithItsElement) {
    Entity hud = board.view.scene.find("hud");
    input.focus(hud, "map");
    EXPECT_TRUE(input.key("escape"));
    EXPECT_FALSE(input.key("w"));
    input.focus(hud, "map");
    UiDocument(hud).remove("map");
    EXPECT_FALSE(input.key("w"));
    EXPECT_THAT(refusal_of([&] { input.focus(hud, "map"); }), HasSubstr("no visible button"));
    point_at(40, 30);
    input.press();
    board.view.scene.find("sign").destroy();
    input.take_events();
    EXPECT_TRUE(input.release());
    EXPECT_THAT(events(), IsEmpty());
}

}  // namespace
}  // namespace oriel::test
