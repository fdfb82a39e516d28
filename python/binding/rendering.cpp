#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nanobind/stl/map.h>

#include <set>

#include "binding.h"

namespace oriel::python {
namespace {

struct Cameras {
    std::vector<Camera> all;
    Size size;
};

/// A row of `lenses` holds fx, fy, cx, cy and the five coefficients of distortion.
Cameras make_cameras(const Array<double, -1, 4, 4>& poses, bool is_opencv, const Array<double, -1, 9>& lenses,
                     std::uint32_t width, std::uint32_t height, std::optional<double> orthographic_height,
                     std::optional<double> near, std::optional<double> far) {
    Cameras cameras{std::vector(poses.shape(0), Camera{.near_plane = near, .far_plane = far}), {width, height}};
    for (std::size_t i = 0; i < cameras.all.size(); ++i) {
        Camera& camera = cameras.all[i];
        const double* lens = lenses.data() + i * 9;
        try {
            camera.set_pose(to_matrix(poses.data() + i * 16), is_opencv ? Convention::opencv : Convention::opengl);
        } catch (const Error& error) {
            throw nb::value_error(
                fmt::format("pose{}: {}", poses.shape(0) > 1 ? fmt::format("[{}]", i) : "", error.what()).c_str());
        }
        camera.distortion = {lens[4], lens[5], lens[6], lens[7], lens[8]};
        if (orthographic_height) {
            camera.projection = Projection::orthographic;
            camera.height = *orthographic_height;
        } else {
            camera.set_intrinsics({lens[0], lens[1], lens[2], lens[3]}, cameras.size);
        }
    }
    return cameras;
}

using Assignments = std::vector<std::pair<std::string, std::string>>;

Settings with_assignments(Settings settings, const Assignments& assignments) {
    for (const auto& [path, value] : assignments) settings.set(path, value);
    return settings;
}

/// A list of one stands for as many as the other has.
std::vector<View> make_views(const std::vector<Scene>& scenes, const Cameras& cameras, const Cameras* previous,
                             const Assignments& assignments) {
    const std::size_t count = std::max(scenes.size(), cameras.all.size());
    std::vector<View> views;
    views.reserve(count);
    std::optional<Settings> own;
    Settings changed;
    for (std::size_t i = 0; i < count; ++i) {
        if (i < scenes.size()) {
            if (const Settings next = scenes[i].settings(); own != next)
                changed = with_assignments(own.emplace(next), assignments);
        }
        views.push_back({scenes[i % scenes.size()], cameras.all[i % cameras.all.size()], cameras.size, changed});
        if (previous) views.back().previous_camera = previous->all[i % previous->all.size()];
    }
    return views;
}

class SharedEngine;

/// The GIL guards it.
std::set<SharedEngine*>& open_engines() {
    static std::set<SharedEngine*> engines;
    return engines;
}

/// An engine that threads take turns in, a whole call at a time, so that its errors go to the call that caused them.
class SharedEngine {
public:
    SharedEngine() {
        note_driver_threads();
        open_engines().insert(this);
    }
    ~SharedEngine() { open_engines().erase(this); }
    SharedEngine(const SharedEngine&) = delete;
    SharedEngine& operator=(const SharedEngine&) = delete;

    DeviceInfo open(const std::string& device, bool validation) {
        return engine_.emplace(EngineOptions{.device = device, .validation = validation, .frame_lag = 2}).device();
    }

    void close() { engine_.reset(); }

    Frame draw(const std::vector<Scene>& scenes, const Cameras& cameras, const Cameras* previous,
               const Assignments& assignments, const std::vector<Output>& outputs, bool for_cuda,
               std::uint64_t working_bytes) {
        return run([&](Engine& engine) {
            return engine.submit_batch(make_views(scenes, cameras, previous, assignments), {},
                                       {outputs, memory_for(for_cuda), working_bytes});
        });
    }

    /// An array of one row stands for as many as the longest has.
    Frame cast_rays(const Scene& scene, const Array<double, -1, 3>& origins, const Array<double, -1, 3>& directions,
                    const Array<double, -1>& lengths, const std::optional<Triple>& viewpoint, bool for_cuda) {
        return run([&](Engine& engine) {
            std::vector<Ray> rays(std::max({origins.shape(0), directions.shape(0), lengths.shape(0)}));
            const auto row = [](const Array<double, -1, 3>& rows, std::size_t index) {
                const double* parts = rows.data() + (rows.shape(0) > 1 ? index * 3 : 0);
                return Vec3{parts[0], parts[1], parts[2]};
            };
            for (std::size_t i = 0; i < rays.size(); ++i) {
                rays[i] = {row(origins, i), row(directions, i), lengths(lengths.shape(0) > 1 ? i : 0)};
            }
            RayOptions options{memory_for(for_cuda)};
            if (viewpoint) options.viewpoint = to_vector(*viewpoint);
            return engine.submit_rays(scene, rays, options);
        });
    }

private:
    static BatchMemory memory_for(bool for_cuda) { return for_cuda ? BatchMemory::cuda : BatchMemory::host; }

    /// Queues some work while no scene can change, and waits for it.
    Frame run(const std::function<PendingFrame(Engine&)>& submit) {
        ReleasedGil released;
        std::unique_lock turn(mutex_, std::defer_lock);
        released.acquire(turn);
        try {
            SceneLock lock(scene_mutex(), std::defer_lock);
            released.acquire(lock);
            PendingFrame pending = submit(*engine_);
            lock.unlock();
            wait_or_cancel(pending, released);
            Frame frame = std::move(pending).get();
            throw_validation_messages({});
            return frame;
        } catch (const Error& error) {
            throw_validation_messages(error.what());
            throw;
        }
    }

    static void wait_or_cancel(const PendingFrame& pending, ReleasedGil& released) {
        try {
            while (!pending.wait_for(std::chrono::duration<double>(poll_interval).count())) released.check_interrupt();
        } catch (...) {
            pending.cancel();
            throw;
        }
    }

    /// If there are any, throws them after `failure`.
    void throw_validation_messages(std::string_view failure) {
        std::vector<std::string> messages = engine_->take_validation_messages();
        if (messages.empty()) return;
        if (!failure.empty()) messages.emplace(messages.begin(), failure);
        throw Error(fmt::to_string(fmt::join(messages, "\n")));
    }

    std::optional<Engine> engine_;
    std::recursive_timed_mutex mutex_;  // A signal handler may draw while its own thread waits for a batch.
};

/// The arrays, the costs, and four floats for each view: its exposure, its two errors, and whether it has alpha.
auto contents_of(const Frame& frame) {
    const Statistics& cost = frame.statistics;
    std::map<std::string, double> passes;
    for (const PassTime& pass : cost.passes) passes[pass.name] = pass.gpu_ms;
    std::vector<float> views;
    views.reserve(cost.views.size() * 4);
    for (const ViewStatistics& view : cost.views)
        views.insert(views.end(),
                     {view.exposure, view.lod_error_pixels, view.mesh_error_pixels, float(view.has_alpha)});
    return std::tuple(frame.arrays, cost.gpu_ms, cost.cpu_ms, cost.gpu_memory_bytes, cost.triangles_rasterized, passes,
                      nb::bytes(views.data(), views.size() * sizeof(float)));
}

/// Calls `function` with a null pointer to the type of an output's numbers.
template <class Function>
auto with_number_type(Output output, Function function) {
    return std::visit([&]<class Number>(OutputInfo::Member<Number>) { return function(static_cast<Number*>(nullptr)); },
                      describe(output).member);
}

template <class... Framework>
nb::ndarray<Framework...> wrap(const BatchArray& array, Output output, const std::vector<std::size_t>& shape) {
    const nb::capsule owner(new BatchArray(array), [](void* held) noexcept { delete static_cast<BatchArray*>(held); });
    const auto type = with_number_type(output, []<class Number>(Number*) { return nb::dtype<Number>(); });
    const std::optional<int> device = array.cuda_device();
    return {array.data(),
            shape.size(),
            shape.data(),
            owner,
            nullptr,
            type,
            device ? nb::device::cuda::value : nb::device::cpu::value,
            device.value_or(0)};
}

void save_picture(const nb::ndarray<nb::ro, nb::c_contig, nb::device::cpu>& array, Output output,
                  const std::filesystem::path& file, bool has_alpha) {
    Pictures pictures{.size = {std::uint32_t(array.shape(1)), std::uint32_t(array.shape(0))}, .has_alpha = has_alpha};
    const auto fill = [&]<class Number>(OutputInfo::Member<Number> member) {
        const std::span numbers(static_cast<const Number*>(array.data()), array.nbytes() / sizeof(Number));
        (pictures.*member).assign(numbers.begin(), numbers.end());
    };
    std::visit(fill, describe(output).member);
    save(pictures, output, file);
}

/// NumPy's name for the type of an output's numbers, and how many a pixel has.
std::tuple<std::string, std::uint32_t> layout_of(Output output) {
    const auto name = []<class Number>(Number*) {
        return fmt::format("{}{}", std::is_floating_point_v<Number> ? "float" : "uint", sizeof(Number) * 8);
    };
    return {with_number_type(output, name), describe(output).channels};
}

void bind_results(nb::module_& module) {
    nb::enum_<Output> outputs(module, "Output");
    for (const OutputInfo& info : output_table) {
        outputs.value(info.output == Output::display ? "color" : std::string(info.name).c_str(), info.output);
    }
    module.def("layout_of", layout_of);
    module.def("save_picture", save_picture, without_gil);
    nb::class_<BatchArray>(module, "BatchArray")
        .def("cuda_device", &BatchArray::cuda_device)
        .def("to_numpy", wrap<nb::numpy>,
             nb::sig("def to_numpy(self, output: Output, shape: Sequence[int], /) -> NDArray[typing.Any]"))
        .def("to_capsule", wrap<>, nb::sig("def to_capsule(self, output: Output, shape: Sequence[int], /) -> object"))
        .def("hand_to_stream",
             [](const BatchArray& self, std::uintptr_t stream) { self.hand_to_stream(std::bit_cast<void*>(stream)); });
    nb::class_<Frame>(module, "Frame").def("contents", contents_of);
}

}  // namespace

void close_engines() {
    for (SharedEngine* engine : open_engines()) engine->close();
}

void bind_rendering(nb::module_& module) {
    const auto given = nb::arg();
    const auto nullable = nb::arg().none();
    const nb::class_<Cameras> cameras(module, "Cameras");
    module.def("make_cameras", make_cameras, given, given, given, given, given, nullable, nullable, nullable);
    module.def("check_settings", [](const Assignments& assignments) { with_assignments({}, assignments); });
    bind_results(module);

    nb::class_<DeviceInfo>(module, "DeviceInfo")
        .def_ro("name", &DeviceInfo::name)
        .def_ro("uuid", &DeviceInfo::uuid)
        .def_ro("driver", &DeviceInfo::driver)
        .def_ro("vendor_id", &DeviceInfo::vendor_id)
        .def_ro("is_cpu", &DeviceInfo::is_cpu)
        .def_ro("memory_bytes", &DeviceInfo::memory_bytes)
        .def_ro("missing", &DeviceInfo::missing)
        .def_ro("hidden_by", &DeviceInfo::hidden_by);
    module.def("list_devices", list_devices, without_gil);
    module.def("cuda_device_count", cuda_device_count, without_gil);
    nb::class_<SharedEngine>(module, "Engine")
        .def(nb::init())
        .def("open", &SharedEngine::open, without_gil)
        .def("draw", &SharedEngine::draw, given, given, nullable, given, given, given, given)
        .def("cast_rays", &SharedEngine::cast_rays, given, given, given, given, nullable, given);
}

}  // namespace oriel::python
