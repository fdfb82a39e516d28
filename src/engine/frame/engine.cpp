#include <oriel/engine.h>

#include <utility>

#include "base/error.h"
#include "engine/embedding.h"
#include "engine/frame/engine_state.h"
#include "engine/frame/ray_order.h"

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

FrameOrder batch_order(std::span<const View> views, const BatchOptions& options) {
    if (views.empty() || options.outputs.empty()) fail("a batch needs a view and an output");
    for (const View& view : views) {
        const auto [width, height] = views.front().size;
        if (view.size.width == width && view.size.height == height) continue;
        fail("view {} is {}x{}, but all of a batch must be {}x{} like the first", &view - views.data(), view.size.width,
             view.size.height, width, height);
    }
    const OutputSet outputs = frame_outputs(options.outputs);
    if (options.measures_objects && !outputs.has(Output::ids)) fail("a batch can only measure objects if it draws ids");
    return {.outputs = outputs,
            .still = true,
            .checked = true,
            .batch = BatchRequest{options.working_bytes},
            .measures_objects = options.measures_objects};
}

/// The threads and the driver's state of an inherited engine are its parent's.
void drop_engine(std::unique_ptr<Internals::EngineState> state) {
    if (state) DeleteUnlessInherited{state->owner}(state.release());
}

}  // namespace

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
    drop_engine(std::move(state_));
}

Engine::Engine(Engine&& other) noexcept = default;

Engine& Engine::operator=(Engine&& other) noexcept {
    drop_engine(std::exchange(state_, std::move(other.state_)));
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
    return state_->submit(batch_order(views, options), views, settings, options.memory);
}

PendingFrame Engine::submit_rays(const Scene& scene, std::span<const Ray> rays, const RayOptions& options) {
    FrameOrder order = ray_order(rays);
    const View view = view_for_rays(scene, options.viewpoint.value_or(rays.front().origin));
    return state_->submit(std::move(order), {&view, 1}, scene.settings(), options.memory);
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

PendingFrame Engine::warm_up(std::span<const View> views, const Settings& settings,
                             const std::vector<Output>& outputs) {
    return state_->queue({.outputs = frame_outputs(outputs), .is_warm_up = true}, views, settings, BatchMemory::host);
}

PendingFrame Engine::warm_up(const View& view, const Settings& settings, const std::vector<Output>& outputs) {
    return warm_up({&view, 1}, settings, outputs);
}

PendingFrame Engine::warm_up_still(std::span<const View> views, const Settings& settings,
                                   const std::vector<Output>& outputs) {
    return state_->queue({.outputs = frame_outputs(outputs), .still = true, .is_warm_up = true}, views, settings,
                         BatchMemory::host);
}

PendingFrame Engine::warm_up_batch(std::span<const View> views, const Settings& settings, const BatchOptions& options) {
    FrameOrder order = batch_order(views, options);
    order.is_warm_up = true;
    return state_->queue(std::move(order), views, settings, options.memory);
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
