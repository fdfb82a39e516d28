#include <oriel/engine.h>

#include <algorithm>

#include "base/error.h"
#include "base/field_io.h"
#include "engine/internals.h"
#include "engine/outbox.h"
#include "render/renderer.h"

namespace oriel::inline v1 {
namespace {

DeviceInfo describe(const gpu::DeviceInfo& info) {
    return {info.index,     info.name,   info.uuid,         info.driver,
            info.vendor_id, info.is_cpu, info.memory_bytes, info.missing};
}

FrameOutputs frame_outputs(const std::vector<Output>& outputs) {
    const auto wants = [&](Output output) { return std::ranges::count(outputs, output) != 0; };
    return {.display = wants(Output::display),
            .linear = wants(Output::linear),
            .depth = wants(Output::depth),
            .normal = wants(Output::normal),
            .ids = wants(Output::ids)};
}

Statistics statistics_of(const FrameReport& report) {
    const RasterSettings raster{report.raster_mode};
    Statistics result{.gpu_ms = report.gpu_ms,
                      .cpu_ms = report.cpu_ms,
                      .gpu_memory_bytes = report.gpu_memory_bytes,
                      .triangles_in_scene = report.triangles_in_scene,
                      .triangles_rasterized = report.triangles_rasterized,
                      .dispatches = report.dispatches,
                      .redraws = report.redraws,
                      .raster_mode = get_field(table_of<RasterSettings>(), &raster, "mode")};
    for (const PassTiming& pass : report.passes) result.passes.push_back({pass.name, pass.stage, pass.gpu_ms});
    return result;
}

Frame frame_of(RenderedFrame rendered) {
    Frame frame{.statistics = statistics_of(rendered.report)};
    for (ViewPictures& view : rendered.views) {
        frame.views.push_back({.size = {view.size.x, view.size.y},
                               .display = std::move(view.display),
                               .linear = std::move(view.linear),
                               .depth = std::move(view.depth),
                               .normal = std::move(view.normal),
                               .ids = std::move(view.ids)});
    }
    return frame;
}

/// A renderer, and what it has been sent.
struct Residency {
    explicit Residency(const std::shared_ptr<gpu::Device>& device) : renderer(device) {}

    Renderer renderer;
    Outbox outbox;
};

}  // namespace

struct Engine::State {
    std::shared_ptr<gpu::Device> device;
    DeviceInfo info;
    std::function<void(double)> on_progress;
    std::unique_ptr<Residency> residency;

    Frame render(std::span<const View> views, const Settings& settings, const std::vector<Output>& outputs,
                 bool still) {
        if (views.empty()) return {};
        if (!residency) residency = std::make_unique<Residency>(device);
        std::vector<Scene> scenes;
        for (const View& view : views) scenes.push_back(view.scene);
        const Outbox::Parcel parcel =
            residency->outbox.gather(scenes, still ? Outbox::Purpose::still : Outbox::Purpose::real_time);
        try {
            residency->renderer.apply(parcel.commands);
        } catch (...) {
            residency.reset();  // it may hold half a scene; the next frame starts afresh
            throw;
        }
        std::vector<ViewProxy> proxies;
        for (const View& view : views) {
            const Outbox::SentScene& sent = parcel.scenes[proxies.size()];
            try {
                proxies.push_back(make_view_proxy(view.camera, view.size, sent.bounds));
            } catch (const Error& error) {
                if (views.size() == 1) throw;
                fail("view {}: {}", proxies.size(), error.what());
            }
            proxies.back().world = sent.world;
        }
        return frame_of(residency->renderer.render({.views = proxies,
                                                    .settings = Internals::values(settings),
                                                    .outputs = frame_outputs(outputs),
                                                    .still = still,
                                                    .on_progress = still ? on_progress : nullptr}));
    }
};

std::vector<DeviceInfo> list_devices() {
    std::vector<DeviceInfo> devices;
    for (const gpu::DeviceInfo& info : gpu::list_devices()) devices.push_back(describe(info));
    return devices;
}

Engine::Engine(const EngineOptions& options) : state_(std::make_unique<State>()) {
    const std::filesystem::path& cache = options.cache_folder;
    state_->device = gpu::open_device({.choice = options.device,
                                       .validation = options.validation,
                                       .cache_folder = cache.empty() ? cache : cache / "pipelines"});
    state_->on_progress = options.on_progress;
    state_->info = describe(gpu::device_info(*state_->device));
}

Engine::~Engine() = default;
Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;

const DeviceInfo& Engine::device() const {
    return state_->info;
}

Frame Engine::render_still(std::span<const View> views, const Settings& settings, const std::vector<Output>& outputs) {
    return state_->render(views, settings, outputs, true);
}

Frame Engine::render_still(const View& view, const Settings& settings, const std::vector<Output>& outputs) {
    return state_->render({&view, 1}, settings, outputs, true);
}

Frame Engine::render_frame(std::span<const View> views, const Settings& settings, const std::vector<Output>& outputs) {
    return state_->render(views, settings, outputs, false);
}

Frame Engine::render_frame(const View& view, const Settings& settings, const std::vector<Output>& outputs) {
    return state_->render({&view, 1}, settings, outputs, false);
}

std::vector<std::string> Engine::take_validation_messages() {
    return gpu::take_validation_messages(*state_->device);
}

}  // namespace oriel::inline v1
