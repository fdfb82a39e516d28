#include "engine/frame/capture_views.h"

#include <algorithm>

#include "scene/components/capture.h"
#include "scene/query/queries.h"

namespace oriel::inline v1 {
namespace {

using scene::component::Capture;

bool has_captures(const View& view) {
    return !Internals::state(view.scene)->world.holders<Capture>().empty();
}

std::shared_ptr<const TextureData> texture_of(const scene::World& world, uint entity) {
    return world.mesh_renderer(entity).source.material->current()->base_color_texture.texture;
}

/// A capture's rectangle in the world.
struct Screen {
    Screen(const scene::Node& node, const dvec2& size) {
        const dmat4 transform = node.world_from_entity();
        center = transform[3];
        right = transform[0] * size.x / 2.0;
        up = transform[1] * size.y / 2.0;
        is_mirrored = glm::determinant(dmat3(transform)) < 0;
        front = glm::cross(right, up) * (is_mirrored ? -1.0 : 1.0);
    }

    /// False if the view is behind it, or if it lies wholly beyond one side of the view's frustum.
    bool may_show_in(const ViewProxy& view, bool distorts) const {
        const bool is_flat = view.lens.orthographic;
        if (!(glm::dot(front, is_flat ? view.world_from_view[2] : view.eye - center) > 0)) return false;
        if (distorts) return true;
        const dvec4 edges = edges_of(view);
        glm::bvec4 is_beyond(true);
        for (const dvec3& corner :
             {center - right - up, center + right - up, center - right + up, center + right + up}) {
            const dvec3 seen = (corner - view.eye) * view.world_from_view;
            const dvec4 sides = edges * (is_flat ? 1 : -seen.z);
            is_beyond = is_beyond && glm::bvec4(seen.x<sides.x, seen.x> sides.y, seen.y<sides.z, seen.y> sides.w);
        }
        return !glm::any(is_beyond);
    }

    /// Parallel rays are taken to come from an eye that is far away.
    std::optional<Camera> reflection_of(const ViewProxy& view) const {
        constexpr double far_away = 2000;  // times its size
        const dvec3 eye =
            view.lens.orthographic ? center + view.world_from_view[2] * (far_away * glm::length(right + up)) : view.eye;
        return mirror_camera(to_public(eye), {.center = to_public(center),
                                              .rotation = to_quaternion(scene::rotation_toward(-front, up)),
                                              .width = 2 * glm::length(right),
                                              .height = 2 * glm::length(up)});
    }

    dvec3 center;
    dvec3 right;  // to the middle of a side, as `up` is
    dvec3 up;
    dvec3 front;
    bool is_mirrored;  // by a negative scale
};

std::optional<Camera> camera_of_monitor(const scene::World& world, uint monitor) {
    const uint camera = scene::find_monitors_camera(world, monitor);
    return camera == scene::no_entity ? std::nullopt : std::optional(to_public(scene::camera_of(world, camera)));
}

}  // namespace

CaptureViews::CaptureViews(const FrameOrder& order, std::span<const View> viewers, const Settings& settings)
    : order_(order), viewers_(viewers), choice_(settings) {
    if (!order.rays.empty() || std::ranges::none_of(viewers, has_captures)) return;
    all_.assign(viewers.begin(), viewers.end());
    extras_.resize(viewers.size());
    // The host's own captures come before its other views.
    for (const bool of_captures : {true, false}) {
        const uint first_turn = std::ranges::max_element(extras_, {}, &ViewExtras::turn)->turn + 1;
        turns_.clear();
        for (std::size_t index = 0; index < viewers.size(); ++index) {
            if (bool(viewers[index].capture) == of_captures) add_viewer(index, first_turn);
        }
    }
}

/// The monitors come first, so that mirrors show their pictures.
std::vector<CaptureViews::Shot> CaptureViews::shots_for(scene::World& world, const View& viewer,
                                                        const RenderSettings& settings) const {
    const bool is_returned = !order_.outputs.empty() || viewer.capture;
    const bool traces_paths =
        settings.lighting.traces_paths(order_.still && is_returned ? settings.antialiasing.still_samples() : 1);
    const ViewProxy view = make_view_proxy(viewer.camera, viewer.size);
    std::vector<Shot> shots;
    for (const Capture::Type type : {Capture::Type::mirror, Capture::Type::monitor}) {
        const bool shows_all_monitors = order_.still || traces_paths || !shots.empty();
        for (const uint entity : world.holders<Capture>()) {
            const Capture& capture = *world[entity].get<Capture>();
            if (capture.type != type || !world[entity].shown) continue;
            const Screen screen(world[entity], capture.size);
            const bool is_seen = (world[entity].extras->visibility_layers & view.visibility_mask) != 0 &&
                                 screen.may_show_in(view, viewer.camera.distortion != Distortion{});
            const bool is_mirror = type == Capture::Type::mirror;
            // Paths are reflected by the mirror itself.
            if (is_mirror ? !is_seen || traces_paths : !is_seen && !shows_all_monitors) continue;
            const std::optional<Camera> camera =
                is_mirror ? screen.reflection_of(view) : camera_of_monitor(world, entity);
            // A mirror's picture is taken from behind it.
            if (camera) shots.push_back({entity, *camera, is_mirror, is_mirror && !screen.is_mirrored});
        }
    }
    std::ranges::stable_sort(shots, {}, &Shot::is_mirror);
    return shots;
}

void CaptureViews::add_viewer(std::size_t index, uint first_turn) {
    const View& viewer = viewers_[index];
    extras_[index].turn = first_turn;
    const bool has_color = order_.outputs.empty() || order_.outputs.has_color() || order_.host || viewer.capture;
    if (!has_color || !has_captures(viewer)) return;
    const Settled world(Internals::state(viewer.scene)->world);
    const auto [entry, is_first] = turns_.try_emplace(&*world, first_turn);
    Turn& turn = entry->second;
    std::vector<std::shared_ptr<const TextureData>> clears;
    if (order_.still) {
        for (const uint entity : world->holders<Capture>()) clears.push_back(texture_of(*world, entity));
    }
    if (is_first) extras_[index].clears = clears;

    const RenderSettings& settings = Internals::values(choice_.given_to(viewer));
    const std::vector<Shot> shots = shots_for(*world, viewer, settings);
    if (shots.empty()) return;
    std::vector<uint> monitors;
    for (const Shot& shot : shots) {
        if (!shot.is_mirror) monitors.push_back(shot.entity);
    }
    const bool can_share = monitors.size() == shots.size();
    if (!can_share || turn.settings == nullptr || !(*turn.settings == settings) || turn.monitors != monitors) {
        for (const Shot& shot : shots) {
            std::shared_ptr<const TextureData> texture = texture_of(*world, shot.entity);
            // The history of this view must follow both the capture and its viewer.
            const std::uint64_t id = ~(std::uint64_t{reinterpret_cast<std::uintptr_t>(texture.get())} +
                                       0x9e3779b97f4a7c15 * (viewer.id ? 2 * *viewer.id + 2 : 2 * index + 1));
            all_.push_back({.scene = viewer.scene,
                            .camera = shot.camera,
                            .size = {texture->size.x, texture->size.y},
                            .settings = settings_for_capture(settings),
                            .id = id,
                            .camera_cut = viewer.camera_cut});
            extras_.push_back({.capture = std::move(texture),
                               .turn = ++turn.number,
                               .is_implied = true,
                               .flips_capture = shot.flips,
                               .clears = std::exchange(clears, {})});
        }
        turn = {turn.number + 1, std::move(monitors), can_share ? &settings : nullptr};
    }
    extras_[index].turn = turn.number;
}

/// What acts on the viewer's whole picture must not act on a part of it twice.
const Settings& CaptureViews::settings_for_capture(const RenderSettings& of_viewer) {
    const auto [entry, is_new] = capture_settings_.try_emplace(&of_viewer);
    if (!is_new) return entry->second;
    RenderSettings values = of_viewer;
    values.bloom.enabled = false;
    values.post.materials.clear();
    values.post.volumes = false;
    values.overlay.hud = false;
    values.environment.background = true;
    return entry->second = Internals::make_settings(values);
}

void CaptureViews::arrange(FrameOrder& order) {
    for (std::size_t index = 0; index < extras_.size(); ++index) {
        ViewExtras& own = extras_[index];
        ViewExtras& extras = order.extras[index];
        if (own.is_implied) extras.capture = std::move(own.capture);
        extras.turn = own.turn;
        extras.is_implied = own.is_implied;
        extras.flips_capture = own.flips_capture;
        extras.clears = std::move(own.clears);
    }
}

}  // namespace oriel::inline v1
