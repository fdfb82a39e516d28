// What an engine gives back.
#include <fmt/format.h>
#include <nanobind/stl/map.h>

#include "shared_engine.h"

namespace oriel::python {
namespace {

/// The costs, and four floats for each view: its exposure, its two errors, and whether it has alpha.
auto statistics_of(const Frame& frame) {
    const Statistics& cost = frame.statistics;
    std::map<std::string, double> passes;
    for (const PassTime& pass : cost.passes) passes[pass.name] = pass.gpu_ms;
    std::vector<float> views;
    views.reserve(cost.views.size() * 4);
    for (const ViewStatistics& view : cost.views)
        views.insert(views.end(),
                     {view.exposure, view.lod_error_pixels, view.mesh_error_pixels, float(view.has_alpha)});
    return std::tuple(cost.gpu_ms, cost.cpu_ms, cost.gpu_memory_bytes, cost.triangles_rasterized, passes,
                      nb::bytes(views.data(), views.size() * sizeof(float)), cost.invalid_poses, cost.refused_values,
                      cost.pipelines_awaited);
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
                  const std::filesystem::path& file, bool has_alpha, double depth_unit) {
    Pictures pictures{.size = {std::uint32_t(array.shape(1)), std::uint32_t(array.shape(0))},
                      .has_alpha = has_alpha,
                      .depth_unit = depth_unit};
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

/// The bytes of each view's ObjectExtents.
std::vector<nb::bytes> boxes_of(const Frame& frame) {
    static_assert(sizeof(ObjectExtent) == 6 * sizeof(std::uint32_t));
    std::vector<nb::bytes> views;
    views.reserve(frame.objects.size());
    for (const auto& objects : frame.objects) views.emplace_back(objects.data(), objects.size() * sizeof(ObjectExtent));
    return views;
}

}  // namespace

void bind_results(nb::module_& module) {
    nb::enum_<Output> outputs(module, "Output");
    for (const OutputInfo& info : output_table) {
        outputs.value(info.output == Output::display ? "color" : std::string(info.name).c_str(), info.output);
    }
    module.def("layout_of", layout_of);
    module.def("is_scanned", [](Output output) { return describe(output).is_scanned(); });
    module.def("save_picture", save_picture, without_gil);
    nb::class_<BatchArray>(module, "BatchArray")
        .def("cuda_device", &BatchArray::cuda_device)
        .def(
            "duplicate",
            [](const BatchArray& self, bool for_cuda) {
                return self.duplicate(for_cuda ? BatchMemory::cuda : BatchMemory::host);
            },
            without_gil)
        .def("to_numpy", wrap<nb::numpy>,
             nb::sig("def to_numpy(self, output: Output, shape: Sequence[int], /) -> NDArray[typing.Any]"))
        .def("to_capsule", wrap<>, nb::sig("def to_capsule(self, output: Output, shape: Sequence[int], /) -> object"))
        .def("hand_to_stream",
             [](const BatchArray& self, std::uintptr_t stream) { self.hand_to_stream(std::bit_cast<void*>(stream)); });
    nb::class_<Frame>(module, "Frame")
        .def("arrays", [](const Frame& self) { return self.arrays; })
        .def("statistics", statistics_of)
        .def("boxes", boxes_of);
    nb::class_<PendingFrame>(module, "PendingFrame")
        .def("is_ready", &PendingFrame::is_ready)
        .def("cancel", &PendingFrame::cancel)
        .def("get", [](const PendingFrame& self) {
            ReleasedGil released;
            wait_interruptibly(self, released);
            return self.get();
        });
}

}  // namespace oriel::python
