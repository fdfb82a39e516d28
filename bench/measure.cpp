#include "bench/measure.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <fstream>

namespace oriel::bench {
namespace {

using Clock = std::chrono::steady_clock;

double milliseconds_since(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

/// The first frames compile pipelines, grow queues and have no history to cull with; a GPU also raises its clocks.
std::uint32_t warm_up_for(std::uint32_t frames) {
    return std::max(2u, frames / 5);
}

}  // namespace

Statistics measure(Engine& engine, const Flight& flight, const Settings& settings, std::uint32_t frames,
                   const std::function<void(double fraction)>& on_progress) {
    const std::uint32_t warm_up = warm_up_for(frames);
    const std::uint32_t total = warm_up + frames;
    std::vector<Statistics> timed;
    for (std::uint32_t index = 0; index < total; ++index) {
        const double progress = double(index) / total;
        on_progress(progress);
        Frame frame = engine.render_frame(flight.view_at(progress), settings);
        if (index >= warm_up) timed.push_back(std::move(frame.statistics));
    }
    return median(timed);
}

LiveFigures measure_live(Engine& engine, const Flight& flight, const Settings& settings, std::uint32_t frames,
                         const std::function<void(double fraction)>& on_progress) {
    const std::uint32_t warm_up = warm_up_for(frames);
    const std::uint32_t total = warm_up + frames;
    std::vector<std::pair<PendingFrame, double>> submitted;
    Clock::time_point start;
    for (std::uint32_t index = 0; index < total; ++index) {
        const double progress = double(index) / total;
        on_progress(progress);
        if (index == warm_up) {
            engine.fence().wait();
            start = Clock::now();
        }
        const Clock::time_point before = Clock::now();
        flight.advance(engine, index);
        const double advance_ms = milliseconds_since(before);
        const PendingFrame frame = engine.submit(flight.view_at(progress), settings);
        if (index >= warm_up) submitted.emplace_back(frame, advance_ms);
    }
    engine.fence().wait();
    const double wall_ms = milliseconds_since(start) / frames;

    std::vector<Statistics> timed;
    for (const auto& [frame, advance_ms] : submitted) {
        Statistics& statistics = timed.emplace_back(frame.get().statistics);
        statistics.game_ms += advance_ms;
        statistics.cpu_ms += advance_ms;
    }
    return {median(timed), wall_ms};
}

std::uint64_t resident_bytes() {
    std::uint64_t mapped_pages = 0;
    std::uint64_t resident_pages = 0;
    std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
    return resident_pages * std::uint64_t(sysconf(_SC_PAGESIZE));
}

}  // namespace oriel::bench
