// The game thread's side of an engine.
#include <oriel/engine.h>

#include <utility>

#include "base/error.h"
#include "engine/assets/loader.h"
#include "engine/custom_passes.h"
#include "engine/embedding.h"
#include "engine/frame/detail.h"
#include "engine/frame/pending_frame.h"
#include "engine/frame/post_styles.h"
#include "engine/frame/ray_order.h"
#include "engine/frame/render_thread.h"
#include "gpu/stopwatch.h"

namespace oriel::inline v1 {
namespace {

constexpr std::uint32_t max_frame_lag = 2;

gpu::DeviceOptions device_options(const EngineOptions& options) {
    if (options.frame_lag > max_frame_lag) {
        fail("frame_lag is {}, but must be from 0 to {}", options.frame_lag, max_frame_lag);
    }
    const std::filesystem::path& cache = options.cache_folder;
    return {.choice = options.device,
            .validation = options.validation,
            .cache_folder = cache.empty() ? cache : cache / "pipelines",
            .submit_thread = options.threads};
}

}  // namespace

struct Engine::State {
    State(std::shared_ptr<gpu::Device> opened, const EngineOptions& options)
        : options(options),
          device(std::move(opened)),
          info(to_public(gpu::device_info(*device))),
          loader(options.threads),
          render_thread(device, options.threads, {.paranoid = options.paranoid}) {}

    /// Completes an order, which says what kind of frame it is, and queues it.
    PendingFrame queue(FrameOrder order, std::span<const View> views, const Settings& settings);
    std::vector<RendererSync::SentScene> gather(FrameOrder& order, std::span<const View> views,
                                                scene::StreamingStep& streaming);
    PendingFrame submit(FrameOrder order, std::span<const View> views, const Settings& settings);
    Frame render(std::span<const View> views, const Settings& settings, const std::vector<Output>& outputs, bool still);

    /// The threads and the driver's state of an inherited engine are its parent's.
    static void drop(std::unique_ptr<State> state) {
        if (state) DeleteUnlessInherited{state->owner}(state.release());
    }

    OwningProcess owner;
    EngineOptions options;
    std::shared_ptr<gpu::Device> device;
    DeviceInfo info;
    std::unique_ptr<RendererSync> renderer_sync = std::make_unique<RendererSync>();
    std::uint64_t generation = 0;
    // Kept here until a frame is accepted.
    std::vector<std::shared_ptr<std::atomic<bool>>> unsent_preloads;
    std::deque<std::shared_ptr<Completion>> ahead;  // the last `frame_lag` frames
    CustomPasses passes;
    PostStyles post_styles;
    Loader loader;
    RenderThread render_thread;
};

std::vector<RendererSync::SentScene> Engine::State::gather(FrameOrder& order, std::span<const View> views,
                                                           scene::StreamingStep& streaming) {
    if (const std::uint64_t current = render_thread.generation(); current != generation) {
        renderer_sync = std::make_unique<RendererSync>();
        generation = current;
    }
    loader.hand_over(*renderer_sync, unsent_preloads);
    std::vector<Scene> scenes;
    scenes.reserve(views.size());
    for (const View& view : views) scenes.push_back(view.scene);
    const auto for_still =
        order.outputs.has(Output::motion) ? RendererSync::Purpose::still_with_motion : RendererSync::Purpose::still;
    RendererSync::CommandList command_list =
        renderer_sync->gather(scenes, order.still ? for_still : RendererSync::Purpose::real_time, &streaming);
    order.commands = std::move(command_list.commands);
    return std::move(command_list.scenes);
}

PendingFrame Engine::State::queue(FrameOrder order, std::span<const View> views, const Settings& settings) {
    const gpu::Stopwatch stopwatch;
    render_thread.throw_errors();
    // Whatever may refuse the frame comes first, so that its changes stay with the scenes.
    const std::vector<Settings> styles = post_styles.restyle(order, views, add_views(order, views, settings));
    for (std::size_t index = 0; index < styles.size(); ++index) {
        order.styles[index].passes = passes.for_views_with(styles[index]);
    }
    auto pending = std::make_shared<PendingFrame::State>();
    pending->views = choose_detail(order, views);
    scene::StreamingStep streaming = streaming_step(order, !options.threads);
    const std::vector<RendererSync::SentScene> scenes = gather(order, views, streaming);
    place_views(order, views, scenes);

    for (std::size_t index = 0; index < views.size(); ++index) {
        const View& view = views[index];
        pending->has_alpha.push_back(!order.styles[order.extras[index].style].settings.environment.background);
        if (!view.picks.empty()) pending->picked.push_back({index, view.scene, scenes[index].revision, view.picks});
    }
    pending->streaming = streaming.pending;
    order.generation = generation;
    order.preloads = std::exchange(unsent_preloads, {});
    pending->game_ms = stopwatch.ms();
    pending->completion = render_thread.draw(std::move(order));
    if (options.threads) pending->game_ms = stopwatch.ms();
    return PendingFrame(std::move(pending));
}

PendingFrame Engine::State::submit(FrameOrder order, std::span<const View> views, const Settings& settings) {
    PendingFrame frame = queue(std::move(order), views, settings);
    ahead.push_back(frame.state_->completion);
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
              settings);
    frame.state_->completion->wait_quietly(Completion::Stage::done, on_progress);
    ahead.clear();
    return std::move(frame).get();
}

std::vector<DeviceInfo> list_devices() {
    std::vector<DeviceInfo> devices;
    for (const gpu::DeviceInfo& info : gpu::list_devices()) devices.push_back(to_public(info));
    return devices;
}

Engine::Engine(const EngineOptions& options)
    : state_(std::make_unique<State>(gpu::open_device(device_options(options)), options)) {}

Engine::Engine(const VulkanDevice& device, const EngineOptions& options)
    : state_(std::make_unique<State>(
          make_shared_in_process<gpu::Device>(make_host_device(device), device_options(options)), options)) {}

Engine::~Engine() {
    State::drop(std::move(state_));
}

Engine::Engine(Engine&& other) noexcept = default;

Engine& Engine::operator=(Engine&& other) noexcept {
    State::drop(std::exchange(state_, std::move(other.state_)));
    return *this;
}

const DeviceInfo& Engine::device() const {
    return state_->info;
}

VulkanDevice Engine::vulkan() const {
    return to_public(*state_->device);
}

Frame Engine::render_still(std::span<const View> views, const Settings& settings, const std::vector<Output>& outputs) {
    return state_->render(views, settings, outputs, true);
}

Frame Engine::render_still(const View& view, const Settings& settings, const std::vector<Output>& outputs) {
    return state_->render({&view, 1}, settings, outputs, true);
}

PendingFrame Engine::submit_batch(std::span<const View> views, const Settings& settings, const BatchOptions& options) {
    if (views.empty() || options.outputs.empty()) fail("a batch needs a view and an output");
    for (const View& view : views) {
        const auto [width, height] = views.front().size;
        if (view.size.width == width && view.size.height == height) continue;
        fail("view {} is {}x{}, but all of a batch must be {}x{} like the first", &view - views.data(), view.size.width,
             view.size.height, width, height);
    }
    return state_->submit({.outputs = frame_outputs(options.outputs),
                           .still = true,
                           .checked = true,
                           .batch = BatchRequest{options.memory == BatchMemory::cuda, options.working_bytes}},
                          views, settings);
}

PendingFrame Engine::submit_rays(const Scene& scene, std::span<const Ray> rays, const RayOptions& options) {
    FrameOrder order = ray_order(rays, options);
    const View view = view_for_rays(scene, options.viewpoint.value_or(rays.front().origin));
    return state_->submit(std::move(order), {&view, 1}, scene.settings());
}

RayHits Engine::cast_rays(const Scene& scene, std::span<const Ray> rays, const RayOptions& options) {
    Frame frame = submit_rays(scene, rays, options).get();
    frame.statistics.views.clear();
    return {frame.arrays.at(Output::depth), frame.arrays.at(Output::normal), frame.arrays.at(Output::ids),
            std::move(frame.statistics)};
}

Frame Engine::render_frame(std::span<const View> views, const Settings& settings, const std::vector<Output>& outputs) {
    return state_->render(views, settings, outputs, false);
}

Frame Engine::render_frame(const View& view, const Settings& settings, const std::vector<Output>& outputs) {
    return state_->render({&view, 1}, settings, outputs, false);
}

PendingFrame Engine::submit(std::span<const View> views, const Settings& settings, const std::vector<Output>& outputs) {
    return state_->submit({.outputs = frame_outputs(outputs)}, views, settings);
}

PendingFrame Engine::submit(const View& view, const Settings& settings, const std::vector<Output>& outputs) {
    return submit({&view, 1}, settings, outputs);
}

PendingFrame Engine::submit_to(const VulkanFrame& frame, std::span<const View> views, const Settings& settings,
                               const std::vector<Output>& outputs) {
    return state_->submit({.outputs = frame_outputs(outputs), .host = make_host_frame(frame, views)}, views, settings);
}

PendingFrame Engine::submit_to(const VulkanFrame& frame, const View& view, const Settings& settings,
                               const std::vector<Output>& outputs) {
    return submit_to(frame, {&view, 1}, settings, outputs);
}

void Engine::enqueue(std::function<void()> command) {
    if (!command) fail("the command is empty");
    state_->render_thread.run(std::move(command));
}

Fence Engine::fence() {
    return Fence(state_->render_thread.fence());
}

PendingModel Engine::load_model(const std::filesystem::path& file, const SceneOptions& options) {
    state_->render_thread.refuse_from_commands();
    return state_->loader.load(file, options);
}

void Engine::add_pass(CustomPass pass) {
    state_->render_thread.refuse_from_commands();
    state_->passes.add(std::move(pass));
}

void Engine::remove_pass(std::string_view name) {
    state_->render_thread.refuse_from_commands();
    state_->passes.remove(name);
}

std::vector<std::string> Engine::take_validation_messages() {
    return gpu::take_validation_messages(*state_->device);
}

}  // namespace oriel::inline v1
