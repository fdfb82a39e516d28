// When to draw the view, and how large. While things change, the picture is as small as the device needs for a fluent
// rate. At rest it is drawn sharp, then as stills of more and more samples, and then not at all.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

namespace oriel::editor {

class Pacing {
public:
    explicit Pacing(bool is_slow_device) : moving_level_(is_slow_device ? 3 : 0) {}

    struct Plan {
        double divisor = 1;  ///< Divides the picture's width and height.
        bool begins_rest = false;
        std::uint32_t samples = 0;  ///< Of a still; 0 for a real-time frame.
    };

    void note_change(double now) {
        changed_at_ = now;
        is_outdated_ = true;
    }

    /// The picture to draw now, if any. Each plan of a real-time frame is followed by a `note_frame`.
    std::optional<Plan> plan(double now) {
        if (is_outdated_) {
            is_outdated_ = false;
            level_ = moving_level_;
            refined_samples_ = 0;
            rest_count_ = 0;
            return Plan{divisors[level_]};
        }
        if (!is_streaming_) {
            if (now - changed_at_ < pause_seconds) return {};
            // A frame cannot be interrupted, so a very long one waits for a longer pause.
            std::size_t sharpest = 0;
            while (now - changed_at_ < long_pause_seconds && sharpest < level_ && expected_ms(sharpest) > long_ms)
                ++sharpest;
            if (sharpest < level_) {
                level_ = sharpest;
                settling_ms_ = 0;
                rest_count_ = 0;
            } else if (rest_count_ >= settling_count || settling_ms_ > long_ms) {
                return plan_still(now);
            }
        }
        return Plan{divisors[level_], rest_count_++ == 0};
    }

    void note_frame(double milliseconds, bool is_streaming) {
        last_ms_ = milliseconds;
        is_streaming_ = is_streaming;
        settling_ms_ = rest_count_ == 0 ? 0 : settling_ms_ + milliseconds;
        if (level_ != moving_level_) return;
        if (milliseconds > fluent_ms && level_ + 1 < divisors.size()) ++moving_level_;
        if (level_ > 0 && expected_ms(level_ - 1) < 0.8 * fluent_ms) --moving_level_;
    }

    /// How many frames are drawn at rest, as far as time allows: more than 1 lets TAA settle.
    int settling_count = 1;
    /// The samples of the last still that is drawn at rest; 0 for none.
    std::uint32_t still_samples = 0;

private:
    static constexpr std::array<double, 6> divisors = {1, 1.5, 2, 3, 4, 6};
    static constexpr double fluent_ms = 60;
    static constexpr double long_ms = 1500;
    static constexpr double pause_seconds = 0.25;
    static constexpr double long_pause_seconds = 3;

    double expected_ms(std::size_t level) const { return last_ms_ * std::pow(divisors[level_] / divisors[level], 2); }

    std::optional<Plan> plan_still(double now) {
        // A still stops only between its samples, which would hold up the next change on a slow device.
        const bool is_too_soon = last_ms_ > fluent_ms && now - changed_at_ < long_pause_seconds;
        if (level_ > 0 || is_too_soon || refined_samples_ >= still_samples) return {};
        refined_samples_ = std::min(4 * std::max(refined_samples_, 1u), still_samples);
        return Plan{.samples = refined_samples_};
    }

    std::size_t moving_level_;
    std::size_t level_ = 0;
    double changed_at_ = 0;
    double last_ms_ = 0;
    double settling_ms_ = 0;
    int rest_count_ = 0;
    std::uint32_t refined_samples_ = 0;
    bool is_outdated_ = true;
    bool is_streaming_ = false;
};

}  // namespace oriel::editor
