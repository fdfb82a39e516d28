#include "render/frame/still.h"

#include "render/frame/particle_step.h"
#include "render/frame/sample_queue.h"

namespace oriel {
namespace {

/// One attempt to draw a group's pictures. Its functions return false once a queue has overflowed.
class StillAttempt {
public:
    StillAttempt(RendererState& state, const FrameRequest& request, const FrameGroup& group, RenderedFrame& result)
        : state_(state),
          request_(request),
          group_(group),
          result_(result),
          passes_(plan_sample_passes(request, group)) {
        if (needs_sensor(request, group)) sensor_.emplace();
        accumulation_ = {.sample_count = std::max(
                             uint(std::ranges::count_if(passes_, &OutputSet::has_color, &SamplePass::drawn)), 1u),
                         .averages_light = group.settings.blurs(),
                         .keeps_exposures = sensor_.has_value()};
        if (group.outputs_of(request).looks_forward()) {
            const OutputSet motion{Output::motion};
            passes_.insert(passes_.begin(), {.drawn = motion, .read = motion, .vantage = {.interval = {1, 0}}});
        }
    }

    bool draw(const std::function<void(double)>& on_progress) {
        const ShutterSettings& shutter = group_.settings.shutter;
        const uint last = sensor_ && shutter.readout != 0 ? shutter.bands : 0;
        for (Band band{0, last}; band.index <= last; ++band.index) {
            if (!draw_band(band, [&](double share) { on_progress((band.index + share) / (last + 1)); })) return false;
        }
        return !sensor_ || read_sensor();
    }

private:
    bool draw_band(Band band, const std::function<void(double)>& on_progress) {
        const double delay =
            band.last > 0 ? group_.settings.shutter.readout * (double(band.index) / band.last - 0.5) : 0;
        SampleQueue queue(state_, request_, result_, delay);
        accumulation_.noise_index = accumulation_.samples_taken = 0;
        std::optional<Film> film;
        if (!queue.trace_paths(group_, accumulation_, film, on_progress)) return false;
        for (std::size_t index = 0; index < passes_.size(); ++index) {
            if (!film) on_progress(double(index) / double(passes_.size()));
            SamplePass pass = passes_[index];
            pass.picks &= band.index == band.last / 2;
            if (!queue.submit(group_pass(pass, film ? &*film : nullptr, band))) return false;
            if (pass.drawn.has_color()) accumulation_.noise_index = ++accumulation_.samples_taken;
        }
        return queue.finish();
    }

    bool read_sensor() {
        show_interval(state_, request_, {});
        const SamplePass pass{.sampling = {.exposure = group_.settings.exposure.scale},
                              .read = group_.outputs_of(request_),
                              .reads_sensor = true};
        SampleQueue queue(state_, request_, result_);
        return queue.submit(group_pass(pass, nullptr, {})) && queue.finish();
    }

    GroupPass group_pass(const SamplePass& pass, Film* film, Band band) {
        return {group_, pass, accumulation_, state_.caches.get<ShadowAtlas>(), film, sensor_ ? &*sensor_ : nullptr,
                band};
    }

    RendererState& state_;
    const FrameRequest& request_;
    const FrameGroup& group_;
    RenderedFrame& result_;
    std::vector<SamplePass> passes_;
    Accumulation accumulation_;
    std::optional<Sensor> sensor_;
};

}  // namespace

void clear_captures(RendererState& state, const ViewExtras& view) {
    if (state.rehearsal != nullptr) return;
    for (const std::shared_ptr<const TextureData>& texture : view.clears)
        state.scene.uploader().clear(state.scene.image_of(texture));
}

void draw_still_group(RendererState& state, const FrameRequest& request, const FrameGroup& group, RenderedFrame& result,
                      const std::function<void(double)>& on_progress) {
    if (!has_vantages(request, group)) {
        step_particles(state, request, {&group, 1}, result.report);
        prepare_lighting(state, request, {&group, 1}, result.report);
    }
    FrameReport before = result.report;
    for (;; ++before.redraws) {
        result.report = before;
        for (const ViewExtras* view : group.extras) {
            if (view->is_implied) clear_captures(state, *view);
        }
        if (StillAttempt(state, request, group, result).draw(on_progress)) break;
        state.pool.trim();
    }
    if (has_vantages(request, group)) {
        show_interval(state, request, {});
        state.caches.get<ShadowAtlas>().outdate();
    }
    result.report.dispatches += before.dispatches;
    result.report.triangles_rasterized += before.triangles_rasterized;
}

}  // namespace oriel
