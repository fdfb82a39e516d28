// The GLFW examples.
#include <cmath>

#include "support/kept_pictures.h"
#include "window/hands.h"

namespace oriel::test {
namespace {

constexpr int red = 0;
constexpr int green = 1;
constexpr int blue = 2;

TEST_F(OnScreen, TheWindowExamplePresentsALiveSceneThroughItsOwnDeviceAndSwapchain) {
    Process example({validated_example("window")}, folder.path());
    const auto box_is_seen_on = [&](double side) {
        return shows(example, [&] { return blob(screen, blue).z > 200 && (blob(screen, blue).x - 240) * side > 40; });
    };
    ASSERT_TRUE(box_is_seen_on(-1) && box_is_seen_on(1)) << example.output();
    EXPECT_LT(std::hypot(blob(screen, red).x - 240, blob(screen, red).y - 135), 8);
    keep_picture(screen, "window");
    EXPECT_EQ(example.stop(SIGINT), 0) << example.output();
    expect_validated_and_clean(example.output());
}

TEST_F(OnScreen, TheGameIsPlayedByMouseAndKeys) {
    Process game({validated_example("game")}, folder.path());
    Hands hands;
    const auto has_menu = [&] { return blob(screen, blue).z > 1000; };
    ASSERT_TRUE(shows(game, has_menu)) << game.output();
    keep_picture(screen, "game-menu");
    hands.click(blob(screen, blue));
    ASSERT_TRUE(shows(game, [&] { return !has_menu() && blob(screen, red).z > 100; })) << game.output();
    EXPECT_EQ(blob(screen, green).z, 0);

    hands.hold(XK_w, true);
    ASSERT_TRUE(shows(game, [&] { return blob(screen, green).z > 100; })) << "a coin fills the HUD's bar";
    hands.hold(XK_w, false);
    keep_picture(screen, "game");

    hands.type(XK_Escape);
    ASSERT_TRUE(shows(game, has_menu));
    for (const KeySym key : {XK_Down, XK_Return}) hands.type(key);
    ASSERT_TRUE(shows(game, [&] { return !has_menu() && blob(screen, green).z == 0; })) << "it starts again";
    for (const KeySym key : {XK_Escape, XK_Up, XK_Return}) hands.type(key);
    eventually(game, [] { return false; });
    ASSERT_FALSE(game.is_running());
    EXPECT_EQ(game.stop(SIGINT), 0) << game.output();
    expect_validated_and_clean(game.output());
}

}  // namespace
}  // namespace oriel::test
