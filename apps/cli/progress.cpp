#include "cli/progress.h"

#include <fmt/format.h>
#include <oriel/error.h>
#include <unistd.h>

#include <indicators/progress_bar.hpp>

namespace oriel::cli {

Progress::Progress(std::string stage) : stage_(std::move(stage)) {
    if (isatty(STDERR_FILENO) != 0) thread_ = std::jthread([this](const std::stop_token& stop) { show(stop); });
}

void Progress::update(std::string_view stage, double fraction) {
    const std::scoped_lock lock(mutex_);
    stage_ = printable(stage);
    fraction_ = fraction;
}

void Progress::show(const std::stop_token& stop) {
    namespace option = indicators::option;
    constexpr auto interval = std::chrono::milliseconds(250);
    constexpr double almost_done = 99;  // at 100, the bar would end its line
    constexpr std::string_view erase_line = "\r\x1b[K";

    indicators::ProgressBar bar{option::BarWidth{30}, option::ShowElapsedTime{true}, option::Stream{std::cerr}};
    std::unique_lock lock(mutex_);
    while (!never_notified_.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); })) {
        bar.set_option(option::PrefixText{fmt::format("{:<32.32} ", stage_)});
        bar.set_progress(std::size_t(std::clamp(fraction_, 0.0, 1.0) * almost_done));
    }
    std::cerr << erase_line;
}

}  // namespace oriel::cli
