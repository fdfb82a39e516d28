#include "engine/frame/engine_state.h"

#include <utility>

#include "engine/embedding.h"
#include "engine/frame/capture_views.h"
#include "engine/frame/chosen_objects.h"
#include "engine/frame/detail.h"
#include "engine/frame/sensors.h"
#include "gpu/stopwatch.h"

namespace oriel::inline v1 {
namespace {

RendererSync::Purpose purpose_of(const FrameOrder& order, const CustomPasses& passes) {
    if (order.may_defer) return RendererSync::Purpose::real_time_deferring;
    // A warm-up, like a still, must take no motion from the next real-time frame.
    if (!order.still) return order.is_warm_up ? RendererSync::Purpose::still : RendererSync::Purpose::real_time;
    return order.outputs.has(Output::motion) || order.has_other_moments() || passes.labels_read().has(Output::motion)
               ? RendererSync::Purpose::still_with_motion
               : RendererSync::Purpose::still;
}

}  // namespace

Engine::State::State(std::shared_ptr<gpu::Device> opened, const EngineOptions& options)
    : options(options),
      device(std::move(opened)),
      info(to_public(gpu::device_info(*device))),
      loader(options.threads),
      render_thread(device, options.threads, {.paranoid = options.paranoid}) {}

CudaBlockPool& Engine::State::cuda_blocks() {
    if (!cuda_pool) cuda_pool = std::make_shared<CudaBlockPool>(device);
    return *cuda_pool;
}

std::vector<ViewStatistics> Engine::State::add_styled_views(FrameOrder& order, std::span<const View> views,
                                                            const Settings& settings) {
    const std::vector<Settings> styles = post_styles.restyle(order, views, add_views(order, views, settings));
    for (std::size_t index = 0; index < styles.size(); ++index) {
        order.styles[index].passes = passes.for_views_with(styles[index]);
    }
    for (const ViewExtras& extras : order.extras) {
        if (extras.distortion) check_style_for_lens(*extras.distortion, order.styles[extras.style], order.outputs);
    }
    // The labels that a pass reads need the same detail as those that are returned.
    OutputSet outputs = order.outputs;
    if (!passes.labels_read().empty()) outputs.add(Output::ids);
    return choose_detail(order, views, outputs);
}

std::vector<RendererSync::SentScene> Engine::State::gather(FrameOrder& order, std::span<const Scene> scenes,
                                                           RendererSync::Purpose purpose,
                                                           scene::StreamingStep* streaming) {
    if (const std::uint64_t current = render_thread.generation(); current != generation) {
        renderer_sync = std::make_unique<RendererSync>();
        generation = current;
    }
    loader.hand_over(*renderer_sync, unsent_preloads);
    RendererSync::CommandList command_list = renderer_sync->gather(scenes, purpose, streaming);
    order.commands = std::move(command_list.commands);
    order.motion = std::move(command_list.motion);
    order.upcoming = std::move(command_list.upcoming);
    order.held_entities = command_list.held_entities;
    order.generation = generation;
    order.preloads = std::exchange(unsent_preloads, {});
    return std::move(command_list.scenes);
}

PendingFrame Engine::State::queue(FrameOrder order, std::span<const View> viewers, const Settings& settings,
                                  BatchMemory memory) {
    const gpu::Stopwatch stopwatch;
    render_thread.throw_errors();

    // Whatever may refuse the frame comes first, so that its changes stay with the scenes.
    auto pending = std::make_shared<Internals::PendingState>();
    const EntityChoices choices = passes.choose_entities();
    CaptureViews captures(order, viewers, settings);
    const std::span<const View> views = captures.all();
    pending->views = add_styled_views(order, views, settings);
    captures.arrange(order);
    pending->implied_views = views.size() - viewers.size();
    if (order.still) pending->views.resize(viewers.size());
    pending->measures_objects = order.measures_objects;
    if (order.batch && memory == BatchMemory::cuda) {
        cuda_blocks().fill(pending->cuda_blocks, order.outputs, count_entries(order.views, order.extras, order.rays));
        order.batch->blocks = pending->cuda_blocks;
        order.cuda = cuda_blocks().begin_turn({&order.batch->blocks, 1});
    }

    std::vector<Scene> shown;
    shown.reserve(views.size());
    for (const View& view : views) shown.push_back(view.scene);
    scene::StreamingStep streaming = streaming_step(order, !options.threads);
    order.may_defer = !streaming.waits && is_fleeting(order);
    const std::vector<RendererSync::SentScene> scenes = gather(order, shown, purpose_of(order, passes), &streaming);
    place_views(order, views, scenes);
    add_chosen_objects(order, choices, views, scenes);
    for (std::size_t index = 0; index < views.size(); ++index) {
        const View& view = views[index];
        pending->has_alpha.push_back(!order.styles[order.extras[index].style].settings.environment.background);
        if (!view.picks.empty()) pending->picked.push_back({index, view.scene, scenes[index].revision, view.picks});
    }
    pending->streaming = streaming.pending;
    pending->held_entities = order.held_entities;
    if (order.is_warm_up) *pending = {};  // which gives nothing back
    pending->game_ms = stopwatch.ms();
    pending->completion = render_thread.draw(std::move(order));
    if (options.threads) pending->game_ms = stopwatch.ms();
    return Internals::pending_frame(std::move(pending));
}

PendingFrame Engine::State::submit(FrameOrder order, std::span<const View> views, const Settings& settings,
                                   BatchMemory memory) {
    PendingFrame frame = queue(std::move(order), views, settings, memory);
    ahead.push_back(Internals::state(frame).completion);
    for (; ahead.size() > options.frame_lag; ahead.pop_front())
        ahead.front()->wait_quietly(Completion::Stage::recorded);
    return frame;
}

Frame Engine::State::render(std::span<const View> views, const Settings& settings, const std::vector<Output>& outputs,
                            bool still) {
    if (views.empty()) return {};
    const std::function<void(double)> on_progress = still ? options.on_progress : nullptr;
    PendingFrame frame =
        queue({.outputs = frame_outputs(outputs), .still = still, .checked = true, .on_progress = on_progress}, views,
              settings, BatchMemory::host);
    Internals::state(frame).completion->wait_quietly(Completion::Stage::done, on_progress);
    ahead.clear();
    return std::move(frame).get();
}

}  // namespace oriel::inline v1
