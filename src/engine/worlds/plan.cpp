#include "engine/worlds/plan.h"

#include "asset/image/shared_images.h"
#include "engine/frame/sensors.h"
#include "scene/components/capture.h"

namespace oriel::inline v1 {
namespace {

constexpr std::uint64_t usual_working_bytes = 1 << 30;
constexpr std::uint64_t most_views = 1 << 20;

/// Returns a camera that rides on an entity, as it stands in the world.
Camera carried(Camera camera, const dmat4& world_from_mount) {
    const auto& [x, y, z, w] = camera.rotation;
    const dmat4 world_from_camera =
        world_from_mount *
        scene::compose(to_vector(camera.position), scene::rotation_of({x, y, z, w}).value_or(dmat3(1)), dvec3(1));
    camera.position = to_public(dvec3(world_from_camera[3]));
    camera.rotation = to_quaternion(scene::rotation_within(world_from_camera).value_or(dmat3(1)));
    return camera;
}

CameraState state_of(const ViewProxy& local) {
    const dvec4 edges = edges_of(local);
    const dvec2 focal_lengths = dvec2(local.size) / dvec2(edges.y - edges.x, edges.w - edges.z);
    return {scene::local_pose(local.eye, local.world_from_view), focal_lengths,
            dvec2(-edges.x, edges.w) * focal_lengths};
}

/// Adds the cameras of a plan one by one.
struct CameraPlanner {
    const Scene& original;
    const Scene& own;
    scene::ReplicaScene& replicas;
    ReplicaPlan& plan;
    std::vector<CameraState>& states;
    bool has_cameras = false;  // beside lidars, which may then leave some outputs to those
    std::vector<View> views;   // of each camera in the world
    std::vector<std::shared_ptr<const LensDistortion>> lenses;

    void add(const Camera& camera, Size size, const Entity& mount) {
        View view{own, camera, size};
        FrameOrder checked{.outputs = plan.groups.back().outputs, .still = true};
        add_views(checked, {&view, 1}, {});
        plan.groups.back().beams = checked.extras.front().beams;
        scene::World& world = Internals::state(own)->world;
        const ViewProxy local = make_view_proxy(camera, size);
        ReplicaCamera planned{.lens = local.lens};
        if (const auto& lens = checked.extras.front().distortion) planned.distortion = lenses.emplace_back(lens)->shape;
        if (mount != Entity()) {
            const uint entity = twin_of(mount, original, replicas, "its mount");
            planned.parent = replicas.node_of(entity);
            view.camera = carried(camera, world[entity].world_from_entity());
        }
        planned.view = make_view_proxy(view.camera, size);
        planned.view.is_z_up = world.is_z_up();
        fit_to_bounds(planned.view, world.bounds());
        plan.cameras.push_back(planned);
        states.push_back(state_of(local));
        views.push_back(std::move(view));
    }

    void add(const CameraGroup& group) {
        const std::size_t index = plan.groups.size();
        if (group.cameras.empty()) fail("cameras: group {} is empty", index);
        if (!group.mounts.empty() && group.mounts.size() != group.cameras.size()) {
            fail("mounts: group {} has {} cameras, but {} mounts", index, group.cameras.size(), group.mounts.size());
        }
        const std::shared_ptr<const Lidar>& lidar = group.cameras.front().lidar;
        if (std::ranges::count(group.cameras, lidar, &Camera::lidar) != std::ssize(group.cameras))
            fail("cameras: group {} must hold only cameras, or only lidars with the same beams", index);
        const bool has_own_outputs = lidar && has_cameras && !plan.outputs.scanned().empty();
        plan.groups.push_back({uint(plan.cameras.size()), uint(group.cameras.size()),
                               has_own_outputs ? plan.outputs.scanned() : plan.outputs});
        for (std::size_t camera = 0; camera < group.cameras.size(); ++camera) {
            try {
                add(group.cameras[camera], group.size, group.mounts.empty() ? Entity() : group.mounts[camera]);
            } catch (const Error& error) {
                fail("cameras: camera {} of group {}: {}", camera, index, error.what());
            }
        }
    }
};

/// All the views of all worlds are drawn together, with one style.
void check_color_is_shared(const scene::World& world, std::span<const View> views, const RenderSettings& settings) {
    const auto has_others = [&](const View& view) {
        return view.camera.post_materials != views[0].camera.post_materials;
    };
    if (std::ranges::any_of(views, has_others)) fail("the cameras of worlds must all have the same post materials");
    const bool traces_paths = settings.lighting.traces_paths(settings.antialiasing.still_samples());
    for (const uint entity : world.holders<scene::component::Capture>()) {
        const bool is_mirror =
            world[entity].get<scene::component::Capture>()->type == scene::component::Capture::Type::mirror;
        if (world[entity].shown && !(is_mirror && traces_paths)) {
            fail("{} has a capture, but worlds draw no monitors, and mirrors only with lighting.mode=paths",
                 world.label(entity));
        }
    }
}

/// Returns the settings with what `auto` means for worlds.
Settings settings_for_worlds(Settings settings, scene::World& world, const ReplicaPlan& plan) {
    // An image may have a sun.
    bool has_lights = world.environment().image != nullptr || plan.environments.size() > 1;
    for (uint entity = 0; entity < world.end(); ++entity) {
        world.for_each_light(entity, [&](const auto&...) { has_lights = true; });
    }
    const RenderSettings given = Internals::values(settings);
    if (given.shadows.method == ShadowMethod::automatic) settings.set("shadows.method", "rays");
    // Without a light, no tree need be built.
    if (!has_lights && !given.atmosphere.enabled && given.lighting.mode == LightingMode::direct) {
        settings.set("shadows.enabled", false);
    }
    // Each view would keep a depth pyramid from a pose that the next step may not have.
    return settings.set("culling.occlusion", false);
}

/// The first camera only stands for the others, and for poses that are yet to come. A small correction is therefore
/// left out.
float meter_once(Internals::EngineState& engine, const View& view, const Settings& settings) {
    constexpr float least_correction = 4;
    const ExposureSettings& exposure = Internals::values(settings).exposure;
    const float metered = engine.render({&view, 1}, settings, {Output::display}, true).statistics.views[0].exposure;
    const float plain = exposure.scale;
    const bool is_small = metered < plain * least_correction && metered > plain / least_correction;
    return is_small && !exposure.to_mid_grey ? plain : metered;
}

}  // namespace

uint twin_of(const Entity& entity, const Scene& original, const scene::ReplicaScene& replicas, std::string_view name) {
    const scene::World* world = Internals::world_if_alive(entity);
    if (world == nullptr) fail("{} has been destroyed, or was never made", name);
    const uint index = Internals::index(entity);
    if (world != &Internals::state(original)->world)
        fail("{} is {}, of another scene than the worlds'", name, world->label(index));
    const uint twin = replicas.twin_of(index, world->generation(index));
    if (twin == scene::no_entity) fail("{} is {}, which was made after the worlds", name, world->label(index));
    return twin;
}

WorldsPlan plan_worlds(Internals::EngineState& engine, const Scene& original, const Scene& own,
                       scene::ReplicaScene& replicas, const WorldsOptions& options) {
    if (options.cameras.empty()) fail("cameras is empty, but the worlds need at least one");
    if (options.outputs.empty()) fail("outputs is empty, but the worlds need at least one");
    scene::World& world = Internals::state(own)->world;
    WorldsPlan result;
    ReplicaPlan plan{.replica_count = options.count,
                     .outputs = frame_outputs(options.outputs),
                     .working_bytes = options.working_bytes > 0 ? options.working_bytes : usual_working_bytes};
    const auto has_camera = [](const CameraGroup& group) {
        return !group.cameras.empty() && !group.cameras.front().lidar;
    };
    CameraPlanner cameras{
        original, own, replicas, plan, result.camera_states, std::ranges::any_of(options.cameras, has_camera)};
    for (const CameraGroup& group : options.cameras) cameras.add(group);
    if (const std::uint64_t views = plan.cameras.size() * options.count; views > most_views) {
        fail("the worlds would have {} cameras in all, but may have {}", views, most_views);
    }
    plan.anchor = plan.cameras.front().view.eye;
    for (const std::filesystem::path& file : options.environments)
        plan.environments.push_back(load_shared_environment(file));
    plan.environments.push_back(world.environment().image);

    const Settings settings =
        settings_for_worlds(options.settings.value_or(Worlds::default_settings(own)), world, plan);
    if (cameras.has_cameras)
        std::erase_if(cameras.views, [](const View& view) { return view.camera.lidar != nullptr; });
    View& first = cameras.views.front();
    if (plan.outputs.has_color()) check_color_is_shared(world, cameras.views, Internals::values(settings));
    if (Internals::values(settings).exposure.automatic && plan.outputs.has_color() && !options.meters_each_view) {
        first.exposure = meter_once(engine, first, settings);
    }
    FrameOrder order{.outputs = plan.outputs, .still = true};
    result.view = engine.add_styled_views(order, {&first, 1}, settings).front();
    plan.style = order.styles[order.extras.front().style];
    for (const auto& lens : cameras.lenses) check_style_for_lens(*lens, plan.style, plan.outputs);
    for (ReplicaCamera& camera : plan.cameras) camera.view.has_exact_meshes = order.views.front().has_exact_meshes;
    if (plan.outputs.has(Output::classes)) plan.classes = class_runs(world, plan.style.settings.labels.inherit_classes);
    const ExposureSettings& exposure = plan.style.settings.exposure;
    result.view.exposure = exposure.automatic && plan.outputs.has_color() ? NAN : exposure.scale;
    result.replicas = std::make_shared<const ReplicaPlan>(std::move(plan));
    return result;
}

}  // namespace oriel::inline v1
