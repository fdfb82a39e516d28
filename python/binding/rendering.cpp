#include <fmt/format.h>
#include <nanobind/stl/map.h>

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
PendingFrame submit(Engine& engine, const std::vector<Scene>& scenes, const Cameras& cameras, const Cameras* previous,
                    const Assignments& assignments, const std::vector<Output>& outputs, bool for_cuda,
                    std::uint64_t working_bytes) {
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
    return engine.submit_batch(views, {}, {outputs, for_cuda ? BatchMemory::cuda : BatchMemory::host, working_bytes});
}

template <class... Framework>
nb::ndarray<Framework...> wrap(const BatchArray& array, Output output, const std::vector<std::size_t>& shape) {
    const nb::capsule owner(new BatchArray(array), [](void* held) noexcept { delete static_cast<BatchArray*>(held); });
    const bool is_label = output == Output::ids || output == Output::classes;
    const auto type = output == Output::display ? nb::dtype<std::uint8_t>()
                      : is_label                ? nb::dtype<std::uint32_t>()
                                                : nb::dtype<float>();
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
                  const std::filesystem::path& file) {
    Pictures pictures{.size = {std::uint32_t(array.shape(1)), std::uint32_t(array.shape(0))}};
    const auto fill = [&]<class Number>(std::vector<Number>& picture) {
        const std::span numbers(static_cast<const Number*>(array.data()), array.nbytes() / sizeof(Number));
        picture.assign(numbers.begin(), numbers.end());
    };
    if (output == Output::display) fill(pictures.display);
    if (output == Output::linear) fill(pictures.linear);
    if (output == Output::depth) fill(pictures.depth);
    if (output == Output::normal) fill(pictures.normal);
    if (output == Output::ids) fill(pictures.ids);
    if (output == Output::motion) fill(pictures.motion);
    if (output == Output::classes) fill(pictures.classes);
    save(pictures, output, file);
}

void bind_results(nb::module_& module) {
    nb::enum_<Output>(module, "Output")
        .value("color", Output::display)
        .value("linear", Output::linear)
        .value("depth", Output::depth)
        .value("normal", Output::normal)
        .value("ids", Output::ids)
        .value("motion", Output::motion)
        .value("classes", Output::classes);
    module.def("save_picture", save_picture, without_gil);
    nb::class_<BatchArray>(module, "BatchArray")
        .def("cuda_device", &BatchArray::cuda_device)
        .def("to_numpy", wrap<nb::numpy>,
             nb::sig("def to_numpy(self, output: Output, shape: Sequence[int], /) -> NDArray[typing.Any]"))
        .def("to_capsule", wrap<>, nb::sig("def to_capsule(self, output: Output, shape: Sequence[int], /) -> object"))
        .def("hand_to_stream",
             [](const BatchArray& self, std::uintptr_t stream) { self.hand_to_stream(std::bit_cast<void*>(stream)); });
    nb::class_<PendingFrame>(module, "PendingFrame")
        .def("wait_for", &PendingFrame::wait_for, without_gil)
        .def("get", [](const PendingFrame& self) {
            const Frame frame = self.get();
            const Statistics& cost = frame.statistics;
            std::map<std::string, double> passes;
            for (const PassTime& pass : cost.passes) passes[pass.name] = pass.gpu_ms;
            return std::tuple(frame.arrays, cost.gpu_ms, cost.cpu_ms, cost.gpu_memory_bytes, cost.triangles_rasterized,
                              passes);
        });
}

}  // namespace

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
        .def_ro("missing", &DeviceInfo::missing);
    module.def("list_devices", list_devices, without_gil);
    module.def("cuda_device_count", cuda_device_count, without_gil);
    nb::class_<Engine>(module, "Engine")
        .def_static(
            "open",
            [](const std::string& device, bool validation) {
                return Engine({.device = device, .validation = validation, .frame_lag = 2});
            },
            without_gil)
        .def("device", [](const Engine& self) { return self.device(); })
        .def("take_validation_messages", &Engine::take_validation_messages, in_turn)
        .def("submit", submit, given, given, nullable, given, given, given, given, in_long_turn);
}

}  // namespace oriel::python
