// The GLFW example, on an X server of the test's own whose screen is a file.
#include <arpa/inet.h>

#include <chrono>
#include <cmath>
#include <cstring>
#include <thread>

#include "support/example.h"
#include "support/kept_pictures.h"

namespace oriel::test {
namespace {

constexpr Size screen_size{480, 270};

/// Polls until the condition holds, the process ends or far too long has passed.
bool eventually(Process& process, const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(5);
    while (!condition()) {
        if (!process.is_running() || std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return true;
}

/// An XWD file: a header of big-endian words, a colour map, and BGRX pixels.
Pictures read_screen(const std::filesystem::path& file) {
    const std::string bytes = read_text(file);
    const auto field = [&](std::size_t index) {
        std::uint32_t word = 0;
        std::memcpy(&word, &bytes.at(index * 4), 4);
        return std::size_t{ntohl(word)};
    };
    const std::size_t first = field(0) + field(19) * 12;
    Pictures screen{.size = screen_size};
    for (std::size_t y = 0; y < screen_size.height; ++y) {
        for (std::size_t x = 0; x < screen_size.width; ++x) {
            for (const std::size_t channel : {2, 1, 0}) {
                screen.display.push_back(std::uint8_t(bytes.at(first + y * field(12) + x * 4 + channel)));
            }
            screen.display.push_back(255);
        }
    }
    return screen;
}

/// The mean place of the pixels in which red (0) or blue (2) is far above green; nothing if there are few.
std::optional<Vec3> blob(const Pictures& screen, int channel) {
    Vec3 sum;
    for (std::size_t y = 0; y < screen_size.height; ++y) {
        for (std::size_t x = 0; x < screen_size.width; ++x) {
            const std::uint8_t* pixel = &screen.display[(y * screen_size.width + x) * 4];
            if (pixel[channel] > pixel[1] + 60) sum = {sum.x + double(x), sum.y + double(y), sum.z + 1};
        }
    }
    if (sum.z < 200) return std::nullopt;
    return Vec3{sum.x / sum.z, sum.y / sum.z};
}

TEST(Window, TheExamplePresentsALiveSceneThroughItsOwnDeviceAndSwapchain) {
    const ScratchFolder folder;
    // It picks a free display, and prints its number when it is ready.
    Process server(
        {"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-fbdir", folder.path(), "-screen", "0", "480x270x24"},
        folder.path());
    std::string display;
    const bool started = eventually(server, [&] {
        std::istringstream lines(server.output());
        while (std::getline(lines, display) && !lines.eof()) {
            if (!display.empty() && display.find_first_not_of("0123456789") == std::string::npos) return true;
        }
        return false;
    });
    if (!started && server.stop(SIGTERM) == Process::not_found) {
        GTEST_SKIP() << "the window test needs Xvfb; on Debian or Ubuntu: apt-get install xvfb";
    }
    ASSERT_TRUE(started) << server.output();

    const std::string program = validated_example("window");
    setenv("DISPLAY", (":" + display).c_str(), 1);
    unsetenv("WAYLAND_DISPLAY");
    // The host's instance is its own, so it has to be told of the built-in lavapipe, which can present to any server.
    setenv("VK_DRIVER_FILES", ORIEL_BUILT_IN_DRIVERS, 1);
    Process example({program}, folder.path());

    Pictures screen;
    const auto box_is_seen_on = [&](double side) {
        return eventually(example, [&] {
            screen = read_screen(folder / "Xvfb_screen0");
            const std::optional<Vec3> box = blob(screen, 2);
            return box && (box->x - 240) * side > 40;
        });
    };
    ASSERT_TRUE(box_is_seen_on(-1) && box_is_seen_on(1)) << example.output();
    const std::optional<Vec3> ball = blob(screen, 0);
    ASSERT_TRUE(ball);
    EXPECT_LT(std::hypot(ball->x - 240, ball->y - 135), 8);
    keep_picture(screen, "window");
    EXPECT_EQ(example.stop(SIGINT), 0) << example.output();
    expect_validated_and_clean(example.output());
}

}  // namespace
}  // namespace oriel::test
