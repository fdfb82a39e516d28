// Picks and the outline, of every kind of thing.
#include "overlay/ink.h"

namespace oriel::test {
namespace {

constexpr std::array names{"mesh", "ground", "plants", "billboard", "text", "widget"};

/// One of each kind, 20 m apart along X and seen from above, under all effects.
View lineup(Size size) {
    const Scene scene = Scene::parse(R"({"entities": [
        {"name": "mesh", "position": [-50, 0, 0], "shape": {"type": "box", "size": [8, 1, 8]}},
        {"name": "ground", "position": [-30, 0, 0], "terrain": {"size": [8, 8], "height_range": [0, 0.1], "noise": {"resolution": 9}}},
        {"name": "plants", "position": [-10, 0, 0], "scatter": {"size": [6, 6], "density": 2,
            "genera": [{"nature": {"type": "rock"}, "scale": 2}]}},
        {"name": "billboard", "position": [10, 0, 0], "billboard": {"size": 8}},
        {"name": "text", "position": [30, 0, 0], "text": {"text": "a a", "size": 6}},
        {"name": "widget", "position": [50, 0, 0], "ui": {"mode": "widget", "facing": "camera", "pixels_per_metre": 1,
            "root": {"size": [8, 8], "background": [1, 1, 1, 1]}}},
        {"position": [1, 5, 1], "look_at": [0, 0, 0], "light": {"type": "directional"}},
        {"position": [0, -5, 0], "water": {}}, {"particles": {}}]})");
    Camera camera{.projection = Projection::orthographic, .height = 120.0 * size.height / size.width};
    return {scene, camera.look_at({0, 50, 0}, {0, 0, 0}), size};
}

Settings everything() {
    Settings settings =
        Settings().set("antialiasing.mode", "taa").set("bloom.enabled", true).set("exposure.auto", true);
    settings.set("atmosphere.enabled", true)
        .set("clouds.enabled", true)
        .set("clouds.steps", 8)
        .set("fog.density", 0.002)
        .set("labels.water", false);
    return settings.set("overlay.outline_color", "1,0,1,1").set("streaming.wait", true);
}

Ink outline_in(Pictures pictures) {
    for (std::size_t first = 0; first < pictures.display.size(); first += 4) {
        std::uint8_t* pixel = &pictures.display[first];
        pixel[1] = pixel[0] == 255 && pixel[1] == 0 && pixel[2] == 255 ? 255 : 0;
    }
    return ink_of(pictures);
}

TEST(Picking, FindsAndOutlinesEveryKindWithEveryEffectOnAndAfterAResize) {
    View view = lineup({120, 24});
    for (const Size size : {Size{120, 24}, {180, 36}}) {
        view.size = size;
        const double pixels_per_metre = size.width / 120.0;
        for (std::size_t index = 0; index < names.size(); ++index) {
            const double x = (10 + 20 * double(index)) * pixels_per_metre;
            view.picks = {{std::uint32_t(x), size.height / 2}, {std::uint32_t(x), 0}};
            view.selection = {view.scene.find(names.at(index))};
            const Frame frame = shared_engine().render_frame(view, everything(), {Output::display});
            expect_no_validation_messages();
            EXPECT_EQ(frame.picks.at(0).entity, view.selection[0]) << names.at(index);
            EXPECT_NEAR(frame.picks.at(0).position.x, (std::floor(x) + 0.5) / pixels_per_metre - 60, 1e-3);
            EXPECT_FALSE(frame.picks.at(1).entity);
            const Ink outline = outline_in(frame.views[0]);
            EXPECT_GT(outline.area, 60) << names.at(index);
            EXPECT_LT(std::hypot(outline.x - x, outline.y - size.height / 2.0), 2.5) << names.at(index);
        }
    }
}

TEST(Picking, TakesWhatIsInFrontAndForgetsAnEntityThatHasGone) {
    Board board;
    const Entity wall = board.card(grey(0), 16, 24, 32, 48, 8);
    Entity sign = at(board, 32, 24).set("billboard.size", 20);
    board.view.picks = {{28, 24}, {36, 24}};
    const PendingFrame frame = shared_engine().submit(board.view, plain());
    EXPECT_EQ(frame.get().picks[0].entity, wall);
    EXPECT_EQ(frame.get().picks[1].entity, sign);
    sign.set("billboard.depth_test", false);
    EXPECT_EQ(shared_engine().render_still(board.view, plain()).picks[0].entity, sign);
    sign.destroy();
    at(board, 32, 24).set("billboard.size", 20);
    EXPECT_FALSE(frame.get().picks[1].entity);
}

TEST(Outline, IsAsWideAsItIsSetAndTakesInTheChildren) {
    Board board({70, 60});
    const Entity parent = at(board, 0, 0);
    board.card(grey(0), 25, 25, 20, 10).set_parent(parent);
    board.card(grey(0), 55, 25, 10, 10);
    board.view.selection = {parent, Entity()};
    for (const int width : {1, 2, 4}) {
        const Ink ink =
            ink_of(board.still(plain().set("overlay.outline_color", "1,1,1,1").set("overlay.outline_width", width)));
        EXPECT_EQ(std::tie(ink.left, ink.top, ink.right, ink.bottom),
                  std::tuple(15 - width, 20 - width, 35 + width, 30 + width));
        EXPECT_NEAR(ink.area, 60 * width + std::numbers::pi * width * width, 1 + width);
    }
    Scene other;
    board.view.selection = {other.create("stranger")};
    EXPECT_THAT(refusal_of([&] { board.still(plain()); }), testing::HasSubstr("stranger"));
}

}  // namespace
}  // namespace oriel::test
