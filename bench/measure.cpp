#include "bench/measure.h"

#include <algorithm>

namespace oriel::bench {

Statistics measure(Engine& engine, const Flight& flight, const Settings& settings, std::uint32_t frames,
                   const std::function<void(double fraction)>& on_progress) {
    // The first frames compile pipelines, grow queues and have no history to cull with; a GPU also raises its clocks.
    const std::uint32_t warm_up = std::max(2u, frames / 5);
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

}  // namespace oriel::bench
