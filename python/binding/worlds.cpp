#include <fmt/format.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/variant.h>

#include "shared_engine.h"

namespace oriel::python {
namespace {

/// An array that has come through DLPack. It keeps its memory alive.
struct GivenArray {
    nb::ndarray<nb::ro> owner;
    ArrayView view;
};

NumberType number_type_of(nb::dlpack::dtype type, std::string_view name) {
    const std::array<std::pair<nb::dlpack::dtype, NumberType>, 8> known = {{
        {nb::dtype<float>(), NumberType::float32},
        {nb::dtype<double>(), NumberType::float64},
        {{std::uint8_t(nb::dlpack::dtype_code::Float), 16, 1}, NumberType::float16},
        {nb::dtype<bool>(), NumberType::uint8},
        {nb::dtype<std::uint8_t>(), NumberType::uint8},
        {nb::dtype<std::int32_t>(), NumberType::int32},
        {nb::dtype<std::uint32_t>(), NumberType::uint32},
        {nb::dtype<std::int64_t>(), NumberType::int64},
    }};
    for (const auto& [given, own] : known) {
        if (given == type) return own;
    }
    throw ArrayTypeError(fmt::format(
        "{} has the wrong type: it must hold float16, float32, float64, bool, uint8, int32, uint32 or int64", name));
}

GivenArray given_array(const nb::ndarray<nb::ro>& array, std::uintptr_t stream, std::string name) {
    ArrayView view{.data = array.data(),
                   .shape = {array.shape_ptr(), array.shape_ptr() + array.ndim()},
                   .type = number_type_of(array.dtype(), name),
                   .strides = {array.stride_ptr(), array.stride_ptr() + array.ndim()},
                   .stream = std::bit_cast<void*>(stream),
                   .name = std::move(name)};
    if (array.device_type() == nb::device::cuda::value) view.cuda_device = array.device_id();
    return {array, std::move(view)};
}

using GivenValues = std::map<WorldProperty, const GivenArray*>;

WorldUpdate make_update(const GivenValues& values, const GivenArray* worlds, bool is_wxyz, bool is_opencv,
                        std::vector<std::string> joint_names, bool teleports) {
    WorldUpdate update{.quaternions = is_wxyz ? QuaternionOrder::wxyz : QuaternionOrder::xyzw,
                       .convention = is_opencv ? Convention::opencv : Convention::opengl,
                       .joint_names = std::move(joint_names),
                       .teleports = teleports};
    for (const auto& [property, array] : values) update.values.emplace(property, array->view);
    if (worlds == nullptr) return update;
    if (worlds->owner.dtype() == nb::dtype<std::uint8_t>())
        throw ArrayTypeError("worlds must hold bools or wider integers, not uint8");
    update.worlds = worlds->view;
    return update;
}

using GivenGroup = std::tuple<const Cameras*, std::vector<std::optional<Entity>>>;

WorldsOptions worlds_options(std::uint32_t count, const std::vector<GivenGroup>& groups, std::vector<Output> outputs,
                             bool meters_each_view, std::vector<std::filesystem::path> environments,
                             std::uint64_t working_bytes) {
    WorldsOptions options{.count = count,
                          .outputs = std::move(outputs),
                          .meters_each_view = meters_each_view,
                          .environments = std::move(environments),
                          .working_bytes = working_bytes};
    for (const auto& [cameras, mounts] : groups) {
        CameraGroup& group = options.cameras.emplace_back(cameras->all, cameras->size);
        for (const std::optional<Entity>& mount : mounts) group.mounts.push_back(mount.value_or(Entity()));
    }
    return options;
}

/// Runs a function in the engine's turn, and returns its result.
template <class Function>
auto in_engine(SharedEngine& shared, const Function& function) {
    std::optional<decltype(function(std::declval<Engine&>()))> result;
    shared.use([&](Engine& engine) {
        result = function(engine);
        return nullptr;
    });
    return *std::move(result);
}

/// Makes a function of the worlds take the engine first, and run in its turn.
template <class... Arguments>
auto through_engine(void (Worlds::*change)(Arguments...)) {
    return [change](Worlds& self, SharedEngine& shared, Arguments... arguments) {
        shared.use([&](Engine&) {
            (self.*change)(arguments...);
            return nullptr;
        });
    };
}

using StepResult = std::pair<PendingFrame, std::vector<std::map<Output, BatchArray>>>;

StepResult render_step(Worlds& self, SharedEngine& shared, bool for_cuda,
                       const std::vector<std::vector<Output>>& outputs,
                       const std::vector<std::map<Output, const GivenArray*>>& targets,
                       std::optional<std::uintptr_t> stream) {
    StepOptions options{for_cuda ? BatchMemory::cuda : BatchMemory::host};
    if (stream) options.stream = std::bit_cast<void*>(*stream);
    for (const auto& group : for_cuda ? std::span(targets) : std::span(targets).first(0)) {
        std::map<Output, ArrayView>& views = options.targets.emplace_back();
        for (const auto& [output, array] : group) views.emplace(output, array->view);
    }
    std::optional<WorldsStep> step;
    shared.use([&](Engine&) {
        step = self.render(options);
        return for_cuda ? nullptr : &step->frame();
    });
    StepResult result(step->frame(), targets.size());
    for (std::size_t group = 0; group < targets.size(); ++group) {
        for (const Output output : outputs.at(group)) result.second[group].emplace(output, step->array(output, group));
    }
    return result;
}

}  // namespace

void bind_worlds(nb::module_& module) {
    nb::enum_<WorldProperty> properties(module, "WorldProperty");
    for (int index = 0; index <= int(WorldProperty::rotation_degrees); ++index) {
        properties.value(std::string(name_of(WorldProperty(index))).c_str(), WorldProperty(index));
    }
    using Axes = std::vector<std::int64_t>;
    nb::class_<GivenArray>(module, "GivenArray")
        .def("axes", [](const GivenArray& self) { return std::pair(self.view.shape, self.view.strides); })
        .def("set_axes", [](GivenArray& self, Axes shape, Axes strides) {
            self.view.shape = std::move(shape);
            self.view.strides = std::move(strides);
        });
    const nb::class_<WorldUpdate> update(module, "WorldUpdate");
    const nb::class_<WorldsOptions> options(module, "WorldsOptions");
    const nb::class_<WorldSelection> selection(module, "WorldSelection");
    module.def("given_array", given_array,
               nb::sig("def given_array(array: object, stream: int, name: str, /) -> GivenArray"));
    module.def("world_update", make_update, nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
               nb::keep_alive<0, 1>(), nb::keep_alive<0, 2>());
    module.def("worlds_options", worlds_options);

    nb::class_<Worlds>(module, "Worlds")
        .def_static("create",
                    [](SharedEngine& shared, const Scene& scene, WorldsOptions given, const Assignments& assignments) {
                        return in_engine(shared, [&](Engine& engine) {
                            given.settings = with_assignments(Worlds::default_settings(scene), assignments);
                            return Worlds(engine, scene, given);
                        });
                    })
        .def("exposure", &Worlds::exposure)
        .def("select",
             [](Worlds& self, SharedEngine& shared, const std::vector<Entity>& entities,
                std::vector<std::variant<Mesh, Model>> meshes, std::vector<Texture> textures) {
                 return in_engine(
                     shared, [&](Engine&) { return self.select(entities, {std::move(meshes), std::move(textures)}); });
             })
        .def("set", through_engine(&Worlds::set))
        .def("set_cameras", through_engine(&Worlds::set_cameras))
        .def("set_environment", through_engine(&Worlds::set_environment))
        .def("set_time", through_engine(&Worlds::set_time))
        .def("set_viewpoints",
             [](Worlds& self, SharedEngine& shared, const std::vector<Triple>& points) {
                 std::vector<Vec3> viewpoints(points.size());
                 std::ranges::transform(points, viewpoints.begin(), to_vector);
                 through_engine (&Worlds::set_viewpoints)(self, shared, viewpoints);
             })
        .def("render", render_step, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
}

}  // namespace oriel::python
