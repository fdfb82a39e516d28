#include <oriel/statistics.h>

#include <algorithm>
#include <functional>

namespace oriel::inline v1 {
namespace {

/// For an even count, the median is the upper of the middle two, so that the result was really measured.
template <class Figure>
auto median_of(std::span<const Statistics> frames, const Figure& figure) {
    std::vector<std::decay_t<std::invoke_result_t<Figure, const Statistics&>>> values;
    values.reserve(frames.size());
    for (const Statistics& frame : frames) values.push_back(std::invoke(figure, frame));
    const auto middle = values.begin() + std::ptrdiff_t(values.size() / 2);
    std::ranges::nth_element(values, middle);
    return *middle;
}

const PassTime* find_pass(const Statistics& frame, const std::string& name) {
    const auto found = std::ranges::find(frame.passes, name, &PassTime::name);
    return found == frame.passes.end() ? nullptr : &*found;
}

}  // namespace

double Statistics::stage_ms(std::string_view stage) const {
    double sum = 0;
    for (const PassTime& pass : passes) sum += pass.stage == stage ? pass.gpu_ms : 0;
    return sum;
}

Statistics median(std::span<const Statistics> frames) {
    if (frames.empty()) return {};
    Statistics result{.gpu_ms = median_of(frames, &Statistics::gpu_ms),
                      .cpu_ms = median_of(frames, &Statistics::cpu_ms),
                      .gpu_memory_bytes = median_of(frames, &Statistics::gpu_memory_bytes),
                      .triangles_in_scene = median_of(frames, &Statistics::triangles_in_scene),
                      .triangles_rasterized = median_of(frames, &Statistics::triangles_rasterized),
                      .dispatches = median_of(frames, &Statistics::dispatches),
                      .raster_mode = frames.back().raster_mode,
                      .game_ms = median_of(frames, &Statistics::game_ms),
                      .render_ms = median_of(frames, &Statistics::render_ms),
                      .submit_ms = median_of(frames, &Statistics::submit_ms),
                      .streaming = median_of(frames, &Statistics::streaming),
                      .deferred_changes = median_of(frames, &Statistics::deferred_changes)};
    for (const Statistics& frame : frames) {
        result.redraws += frame.redraws;
        result.overflows += frame.overflows;
        result.invalid_poses = std::max(result.invalid_poses, frame.invalid_poses);
        result.refused_values += frame.refused_values;
        result.pipelines_awaited += frame.pipelines_awaited;
        result.pipeline_wait_ms += frame.pipeline_wait_ms;
        for (const PassTime& pass : frame.passes) {
            if (find_pass(result, pass.name) == nullptr) result.passes.push_back(pass);
        }
    }
    constexpr double absent = -1;
    for (PassTime& pass : result.passes) {
        pass.gpu_ms = median_of(frames, [&](const Statistics& frame) {
            const PassTime* found = find_pass(frame, pass.name);
            return found == nullptr ? absent : found->gpu_ms;
        });
    }
    std::erase_if(result.passes, [](const PassTime& pass) { return pass.gpu_ms == absent; });
    return result;
}

}  // namespace oriel::inline v1
