#include "bench/measure.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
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

Frame draw(Engine& engine, const Flight& flight, const Settings& settings, double progress) {
    if (!flight.batch) return engine.render_frame(flight.view_at(progress), settings);
    constexpr std::uint32_t nvidia = 0x10de;
    const bool has_cuda = engine.device().vendor_id == nvidia && cuda_device_count() > 0u;
    const BatchOptions options{{Output::display, Output::depth, Output::ids},
                               has_cuda ? BatchMemory::cuda : BatchMemory::host};
    return engine.submit_batch(flight.batch(progress), settings, options).get();
}

double spike_of(std::vector<double> times, std::size_t per_mille = 999) {
    std::ranges::sort(times);
    return times[(times.size() - 1) * per_mille / 1000] / times[times.size() / 2];
}

/// The mean red, green and blue of each block of 4x4 pixels.
std::vector<std::array<double, 3>> blocks_of(const Pictures& pictures) {
    constexpr std::size_t side = 4;
    const std::size_t columns = pictures.size.width / side;
    std::vector<std::array<double, 3>> blocks(columns * (pictures.size.height / side));
    for (std::size_t index = 0; index < blocks.size() * side * side * 3; ++index) {
        const std::size_t x = index / 3 % (columns * side);
        const std::size_t y = index / 3 / (columns * side);
        blocks[y / side * columns + x / side][index % 3] +=
            pictures.linear[(y * pictures.size.width + x) * 4 + index % 3] / double(side * side);
    }
    return blocks;
}

}  // namespace

double levels_from_paths(Engine& engine, const Flight& flight, const Settings& settings) {
    constexpr int settling_frames = 15;
    const View view = flight.view_at(1);
    for (int frame = 1; frame < settling_frames; ++frame) engine.render_frame(view, settings);
    const auto ours = blocks_of(engine.render_frame(view, settings, {Output::linear}).views.front());
    const Settings paths = Settings(settings).set("lighting.mode", "paths").set("antialiasing.samples", 32);
    const auto truth = blocks_of(engine.render_still(view, paths, {Output::linear}).views.front());
    if (truth.empty()) return 0;

    std::vector<double> greys(truth.size());
    std::ranges::transform(truth, greys.begin(),
                           [](const auto& color) { return (color[0] + color[1] + color[2]) / 3; });
    std::ranges::sort(greys);
    const double gain = 0.18 / std::max(greys[greys.size() / 2], 1e-30);
    const auto level = [&](double value) { return 255 * std::pow(gain * value / (1 + gain * value), 1 / 2.2); };
    double sum = 0;
    for (std::size_t index = 0; index < 3 * truth.size(); ++index)
        sum += std::abs(level(ours[index / 3][index % 3]) - level(truth[index / 3][index % 3]));
    return sum / double(3 * truth.size());
}

Statistics measure(Engine& engine, const Flight& flight, const Settings& settings, std::uint32_t frames,
                   const std::function<void(double fraction)>& on_progress) {
    const std::uint32_t warm_up = warm_up_for(frames);
    const std::uint32_t total = warm_up + frames;
    std::vector<Statistics> timed;
    for (std::uint32_t index = 0; index < total; ++index) {
        const double progress = double(index) / total;
        on_progress(progress);
        Frame frame = draw(engine, flight, settings, progress);
        if (index >= warm_up) timed.push_back(std::move(frame.statistics));
    }
    return median(timed);
}

LiveFigures measure_live(Engine& engine, const Flight& flight, const Settings& settings, std::uint32_t frames,
                         const std::function<void(double fraction)>& on_progress) {
    const std::uint32_t warm_up = warm_up_for(frames);
    const std::uint32_t total = warm_up + frames;
    std::vector<std::pair<PendingFrame, double>> submitted;
    std::vector<double> wall_times;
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
        // A game shows a loading screen until all around its first view has streamed in.
        const PendingFrame frame = engine.submit(
            flight.view_at(progress), index == 0 ? Settings(settings).set("streaming.wait", true) : settings);
        if (index < warm_up) continue;
        submitted.emplace_back(frame, advance_ms);
        wall_times.push_back(milliseconds_since(before));
    }
    engine.fence().wait();
    const double wall_ms = milliseconds_since(start) / frames;

    std::vector<Statistics> timed;
    std::vector<double> gpu_times;
    for (const auto& [frame, advance_ms] : submitted) {
        Statistics& statistics = timed.emplace_back(frame.get().statistics);
        statistics.game_ms += advance_ms;
        statistics.cpu_ms += advance_ms;
        gpu_times.push_back(statistics.gpu_ms);
    }
    return {median(timed), wall_ms, spike_of(gpu_times), spike_of(wall_times), spike_of(wall_times, 1000)};
}

TracingFigures measure_stills(Engine& engine, const Flight& flight, const Settings& settings, std::uint32_t count) {
    std::vector<Statistics> timed;
    std::vector<double> seconds;
    for (std::uint32_t index = 0; index <= count; ++index) {
        const Clock::time_point start = Clock::now();
        timed.push_back(engine.render_still(flight.view_at(double(index) / count), settings).statistics);
        seconds.push_back(milliseconds_since(start) / 1000);
    }
    std::sort(seconds.begin() + 1, seconds.end());
    return {median(std::span(timed).subspan(1)),
            {{"first_seconds", seconds.front()}, {"seconds", seconds[1 + count / 2]}}};
}

TracingFigures measure_rays(Engine& engine, const Flight& flight, std::uint32_t count) {
    const std::vector<Ray> rays = flight.rays(engine);
    std::vector<Statistics> timed(count);
    const View view{flight.scene, flight.camera(0), flight.size};
    for (Statistics& statistics : timed) {
        // A GPU would fall to its idle clock while the host prepares so many rays.
        std::optional<PendingFrame> busywork;
        if (!engine.device().is_cpu)
            busywork = engine.submit_batch({&view, 1}, Settings().set("antialiasing.samples", 64));
        statistics = engine.cast_rays(flight.scene, rays).statistics;
    }
    const auto trace_ms = [](const Statistics& cast) {
        return std::ranges::find(cast.passes, "rays.trace", &PassTime::name)->gpu_ms;
    };
    const Statistics best = std::ranges::min(timed, {}, trace_ms);
    return {best, {{"rays", double(rays.size())}, {"rays_per_second", double(rays.size()) / trace_ms(best) * 1000}}};
}

std::uint64_t resident_bytes() {
    std::uint64_t mapped_pages = 0;
    std::uint64_t resident_pages = 0;
    std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
    return resident_pages * std::uint64_t(sysconf(_SC_PAGESIZE));
}

}  // namespace oriel::bench
