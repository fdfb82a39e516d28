#include "engine/frame/pending_frame.h"

#include "base/field_io.h"
#include "engine/internals.h"

namespace oriel::inline v1 {
namespace {

Statistics statistics_of(FrameReport report, double game_ms) {
    const RasterSettings raster{report.raster_mode};
    Statistics result{.gpu_ms = report.gpu_ms,
                      .cpu_ms = game_ms + report.cpu_ms + report.submit_ms,
                      .gpu_memory_bytes = report.gpu_memory_bytes,
                      .triangles_in_scene = report.triangles_in_scene,
                      .triangles_rasterized = report.triangles_rasterized,
                      .dispatches = report.dispatches,
                      .redraws = report.redraws,
                      .raster_mode = get_field(table_of<RasterSettings>(), &raster, "mode"),
                      .game_ms = game_ms,
                      .render_ms = report.cpu_ms,
                      .submit_ms = report.submit_ms,
                      .overflows = report.overflows,
                      .invalid_poses = report.invalid_poses,
                      .refused_values = report.refused_values,
                      .pipelines_awaited = report.pipelines_awaited,
                      .pipeline_wait_ms = report.pipeline_wait_ms,
                      .deferred_changes = report.deferred_changes};
    for (PassTiming& pass : report.passes) {
        result.passes.push_back({std::move(pass.name), std::move(pass.stage), pass.gpu_ms});
    }
    return result;
}

}  // namespace

Frame PendingFrame::State::to_public(RenderedFrame rendered) const {
    Frame frame{.statistics = statistics_of(std::move(rendered.report), game_ms)};
    rendered.views.resize(rendered.views.size() - implied_views);
    frame.statistics.streaming = streaming;
    frame.statistics.deferred_changes += held_entities;
    frame.statistics.views = views;
    for (std::size_t index = 0; index < std::min(views.size(), rendered.views.size()); ++index) {
        frame.statistics.views[index].exposure = rendered.views[index].exposure;
    }
    for (const OutputInfo& info : output_table) {
        const auto& block = cuda_blocks[info.output] ? cuda_blocks[info.output] : rendered.blocks[info.output];
        if (block) frame.arrays.emplace(info.output, Internals::batch_array(block));
    }
    for (ViewPictures& view : measures_objects ? std::span(rendered.views) : std::span<ViewPictures>()) {
        frame.objects.push_back(std::move(view.objects));
    }
    for (Pictures& view : frame.arrays.empty() ? std::span(rendered.views) : std::span<ViewPictures>()) {
        view.has_alpha = has_alpha[frame.views.size()];
        frame.views.push_back(std::move(view));
    }
    for (const PickedView& view : picked) {
        for (std::size_t index = 0; index < view.pixels.size(); ++index) {
            const auto& [id, position, overlay] = rendered.views[view.index].picks[index];
            frame.picks.push_back({.view = view.index,
                                   .pixel = view.pixels[index],
                                   .id = id,
                                   .entity = overlay
                                                 ? Internals::entity_with_overlay(view.scene, *overlay, view.revision)
                                             : id != 0 ? Internals::entity_with_id(view.scene, id, view.revision)
                                                       : std::nullopt,
                                   .position = v1::to_public(position)});
        }
    }
    return frame;
}

bool PendingFrame::is_ready() const {
    return state_->completion->is_done();
}

void PendingFrame::wait() const {
    state_->completion->wait(Completion::Stage::done);
}

bool PendingFrame::wait_for(double seconds) const {
    return state_->completion->wait_for(std::chrono::duration<double>(seconds));
}

void PendingFrame::cancel() const {
    state_->completion->cancel();
}

void PendingFrame::wait_until_queued() const {
    state_->completion->wait(Completion::Stage::queued);
}

Frame PendingFrame::get() const& {
    wait();
    return state_->to_public(state_->completion->frame);
}

Frame PendingFrame::get() && {
    if (state_.use_count() > 1) return get();
    wait();
    const std::shared_ptr<State> state = std::move(state_);
    return state->to_public(std::move(state->completion->frame));
}

bool Fence::is_ready() const {
    return completion_->is_done();
}

void Fence::wait() const {
    completion_->wait(Completion::Stage::done);
}

}  // namespace oriel::inline v1
