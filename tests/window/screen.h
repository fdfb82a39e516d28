// An X server of the test's own, whose screen is a file.
#pragma once

#include <arpa/inet.h>

#include <chrono>
#include <cstring>
#include <thread>

#include "support/example.h"

namespace oriel::test {

/// Polls until the condition holds, the process ends or far too long has passed.
inline bool eventually(Process& process, const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(5);
    while (!condition()) {
        if (!process.is_running() || std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return true;
}

/// An XWD file: a header of big-endian words, a colour map, and BGRX pixels.
inline Pictures read_screen(const std::filesystem::path& file) {
    const std::string bytes = read_text(file);
    const auto field = [&](std::size_t index) {
        std::uint32_t word = 0;
        std::memcpy(&word, &bytes.at(index * 4), 4);
        return std::size_t{ntohl(word)};
    };
    const std::size_t first = field(0) + field(19) * 12;
    Pictures screen{.size = {std::uint32_t(field(4)), std::uint32_t(field(5))}};
    for (std::size_t y = 0; y < screen.size.height; ++y) {
        for (std::size_t x = 0; x < screen.size.width; ++x) {
            for (const std::size_t channel : {2, 1, 0}) {
                screen.display.push_back(std::uint8_t(bytes.at(first + y * field(12) + x * 4 + channel)));
            }
            screen.display.push_back(255);
        }
    }
    return screen;
}

/// The mean place of the pixels in which one channel is far above both others, and as z, their count.
inline Vec3 blob(const Pictures& screen, int channel) {
    Vec3 sum;
    for (std::size_t y = 0; y < screen.size.height; ++y) {
        for (std::size_t x = 0; x < screen.size.width; ++x) {
            const std::uint8_t* pixel = &screen.display[(y * screen.size.width + x) * 4];
            if (pixel[channel] > std::max(pixel[(channel + 1) % 3], pixel[(channel + 2) % 3]) + 60) {
                sum = {sum.x + double(x), sum.y + double(y), sum.z + 1};
            }
        }
    }
    return sum.z > 0 ? Vec3{sum.x / sum.z, sum.y / sum.z, sum.z} : sum;
}

/// The programs that a test starts open their windows there.
class OnScreen : public testing::Test {
protected:
    explicit OnScreen(const std::string& size = "480x270")
        // It picks a free display, and prints its number when it is ready.
        : server({"Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-fbdir", folder.path(), "-screen", "0",
                  size + "x24"},
                 folder.path()) {}

    void SetUp() override {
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
        setenv("DISPLAY", (":" + display).c_str(), 1);
        unsetenv("WAYLAND_DISPLAY");
        // The built-in lavapipe can present to any server.
        setenv("VK_DRIVER_FILES", ORIEL_BUILT_IN_DRIVERS, 1);
    }

    /// Whether the screen comes to meet a condition.
    bool shows(Process& program, const std::function<bool()>& condition) {
        return eventually(program, [&] {
            screen = read_screen(folder / "Xvfb_screen0");
            return condition();
        });
    }

    const ScratchFolder folder;
    Process server;
    Pictures screen;
};

}  // namespace oriel::test
