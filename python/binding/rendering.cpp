#include <fmt/format.h>

#include "shared_engine.h"

namespace oriel::python {
namespace {

/// Copies of a camera, each in its own pose.
Cameras place_copies(const Camera& shared, Size size, const Array<double, -1, 4, 4>& poses, Convention convention) {
    Cameras cameras{std::vector(poses.shape(0), shared), size};
    for (std::size_t i = 0; i < cameras.all.size(); ++i) {
        try {
            cameras.all[i].set_pose(to_matrix(poses.data() + i * 16), convention);
        } catch (const Error& error) {
            throw nb::value_error(
                fmt::format("pose{}: {}", poses.shape(0) > 1 ? fmt::format("[{}]", i) : "", error.what()).c_str());
        }
    }
    return cameras;
}

std::vector<Vec3> to_vectors(const Array<double, -1, 3>& rows) {
    std::vector<Vec3> vectors(rows.shape(0));
    for (std::size_t i = 0; i < vectors.size(); ++i) vectors[i] = {rows(i, 0), rows(i, 1), rows(i, 2)};
    return vectors;
}

Cameras make_lidars(const Array<double, -1, 4, 4>& poses, const Array<double, -1, 3>& directions,
                    const Array<double, -1, 3>& origins, std::uint32_t width, std::uint32_t height,
                    std::optional<double> near, std::optional<double> far) {
    const Camera shared{.near_plane = near,
                        .far_plane = far,
                        .lidar = std::make_shared<const Lidar>(to_vectors(directions), to_vectors(origins))};
    return place_copies(shared, {width, height}, poses, Convention::opengl);
}

/// A row of `lenses` holds fx, fy, cx, cy and the coefficients of distortion.
Cameras make_cameras(const Array<double, -1, 4, 4>& poses, bool is_opencv, LensModel model,
                     const Array<double, -1, -1>& lenses, std::uint32_t width, std::uint32_t height,
                     std::optional<double> orthographic_height, std::optional<double> near, std::optional<double> far,
                     std::uint32_t visibility_mask, const std::string& post_materials) {
    const Camera shared{
        .near_plane = near, .far_plane = far, .visibility_mask = visibility_mask, .post_materials = post_materials};
    Cameras cameras = place_copies(shared, {width, height}, poses, is_opencv ? Convention::opencv : Convention::opengl);
    for (std::size_t i = 0; i < cameras.all.size(); ++i) {
        Camera& camera = cameras.all[i];
        const std::span lens(lenses.data() + i * lenses.shape(1), lenses.shape(1));
        camera.distortion = Distortion::from_opencv(model, lens.subspan(4));
        if (orthographic_height) {
            camera.projection = Projection::orthographic;
            camera.height = *orthographic_height;
        } else {
            camera.set_intrinsics({lens[0], lens[1], lens[2], lens[3]}, cameras.size);
        }
    }
    return cameras;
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

BatchMemory memory_for(bool for_cuda) {
    return for_cuda ? BatchMemory::cuda : BatchMemory::host;
}

PendingFrame submit_batch(SharedEngine& shared, const std::vector<Scene>& scenes, const Cameras& cameras,
                          const Cameras* previous, const Assignments& assignments, const BatchOptions& options,
                          bool waits) {
    return shared.submit(
        [&](Engine& engine) {
            return engine.submit_batch(make_views(scenes, cameras, previous, assignments), {}, options);
        },
        waits);
}

void warm_up(SharedEngine& shared, const std::vector<Scene>& scenes, const Cameras& cameras, const Cameras* previous,
             const Assignments& assignments, const BatchOptions& options) {
    const auto queue = [&](Engine& engine) {
        return engine.warm_up_batch(make_views(scenes, cameras, previous, assignments), {}, options);
    };
    shared.submit(queue, true);
}

/// An array of one row stands for as many as the longest has.
PendingFrame cast_rays(SharedEngine& shared, const Scene& scene, const Array<double, -1, 3>& origins,
                       const Array<double, -1, 3>& directions, const Array<double, -1>& lengths,
                       const std::optional<Triple>& viewpoint, bool for_cuda) {
    return shared.submit(
        [&](Engine& engine) {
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
        },
        true);
}

Cameras join_cameras(const std::vector<const Cameras*>& parts) {
    Cameras joined{.size = parts.front()->size};
    for (const Cameras* part : parts) joined.all.insert(joined.all.end(), part->all.begin(), part->all.end());
    return joined;
}

}  // namespace

void bind_rendering(nb::module_& module) {
    const auto given = nb::arg();
    const auto nullable = nb::arg().none();
    const nb::class_<Cameras> cameras(module, "Cameras");
    const nb::class_<BatchOptions> batch_options(module, "BatchOptions");
    nb::enum_<LensModel>(module, "LensModel")
        .value("pinhole", LensModel::pinhole)
        .value("fisheye", LensModel::fisheye)
        .value("equirectangular", LensModel::equirectangular);
    module.def("make_cameras", make_cameras, given, given, given, given, given, given, nullable, nullable, nullable,
               given, given);
    module.def("make_lidars", make_lidars, given, given, given, given, given, nullable, nullable);
    module.def("check_settings", [](const Assignments& assignments) { with_assignments({}, assignments); });
    module.def("join_cameras", join_cameras);
    module.def("batch_options",
               [](std::vector<Output> outputs, bool for_cuda, std::uint64_t working_bytes, bool measures_objects) {
                   return BatchOptions{std::move(outputs), memory_for(for_cuda), working_bytes, measures_objects};
               });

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
        .def("submit_batch", submit_batch, given, given, nullable, given, given, given)
        .def("warm_up", warm_up, given, given, nullable, given, given)
        .def("wait", &SharedEngine::wait)
        .def("cast_rays", cast_rays, given, given, given, given, nullable, given);
}

}  // namespace oriel::python
