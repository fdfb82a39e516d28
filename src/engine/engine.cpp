#include <oriel/engine.h>

#include <algorithm>

#include "base/error.h"
#include "base/field_io.h"
#include "engine/internals.h"
#include "render/renderer.h"
#include "scene/sender.h"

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

/// A renderer, and the scenes that it has been sent.
class Residency {
public:
    explicit Residency(const std::shared_ptr<gpu::Device>& device) : renderer_(device) {}

    Renderer& renderer() { return renderer_; }

    /// Brings the renderer up to date with the views' scenes, and names each one's world in its proxy.
    void update(std::span<const View> views, std::span<ViewProxy> proxies) {
        std::erase_if(scenes_, [&](const auto& entry) {
            const bool is_gone = entry.first.expired();
            if (is_gone) sender_.remove(entry.second.world);
            return is_gone;
        });
        for (std::size_t i = 0; i < views.size(); ++i) proxies[i].world = world_of(views[i].scene);
        renderer_.apply(sender_.take_commands());
    }

private:
    struct Sent {
        WorldId world{};
        std::uint64_t environment_revision = 0;
    };

    WorldId world_of(const Scene& handle) {
        const std::shared_ptr<Internals::SceneState>& state = Internals::state(handle);
        const auto [entry, is_new] = scenes_.try_emplace(state);
        Sent& sent = entry->second;
        if (is_new) {
            sent.world = sender_.add(state->world);
        } else if (sent.environment_revision != state->environment_revision) {
            sender_.set_environment(sent.world, state->world.environment);
        }
        sent.environment_revision = state->environment_revision;
        return sent.world;
    }

    Renderer renderer_;
    scene::Sender sender_;
    std::map<std::weak_ptr<const Internals::SceneState>, Sent, std::owner_less<>> scenes_;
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
        std::vector<ViewProxy> proxies;
        for (const View& view : views) {
            try {
                proxies.push_back(make_view_proxy(view.camera, view.size, Internals::state(view.scene)->world.bounds));
            } catch (const Error& error) {
                if (views.size() == 1) throw;
                fail("view {}: {}", proxies.size(), error.what());
            }
        }
        if (!residency) residency = std::make_unique<Residency>(device);
        try {
            residency->update(views, proxies);
        } catch (...) {
            residency.reset();  // it may hold half a scene; the next frame starts afresh
            throw;
        }
        return frame_of(residency->renderer().render({.views = proxies,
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
