#include "engine/frame/frame_order.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "base/error.h"
#include "engine/frame/sensors.h"
#include "engine/frame/settings_choice.h"
#include "engine/frame/up_axis.h"
#include "engine/internals.h"
#include "proxy/overlays.h"
#include "scene/animation/node_edits.h"
#include "scene/query/object_frames.h"

namespace oriel::inline v1 {
namespace {

void add_selection(const View& view, ViewOverlays& overlays) {
    const scene::World& world = Internals::state(view.scene)->world;
    std::vector<uint> left;
    for (const Entity& entity : view.selection) {
        const scene::World* own = Internals::world_if_alive(entity);
        if (own != nullptr && own != &world)
            fail("the selection holds {}, of another scene", own->label(Internals::index(entity)));
        if (own != nullptr) left.push_back(Internals::index(entity));
    }
    std::set<uint> selected;
    while (!left.empty()) {
        const uint entity = left.back();
        left.pop_back();
        if (!selected.insert(entity).second) continue;
        const scene::Node& node = world[entity];
        if (node.id_count > 0) overlays.selected_ids.emplace_back(node.first_id, node.first_id + node.id_count);
        std::ranges::copy(world.children(entity), std::back_inserter(left));
    }
    overlays.selected_entities.assign(selected.begin(), selected.end());
    std::ranges::sort(overlays.selected_ids, {}, [](const uvec2& run) { return run.x; });
}

std::shared_ptr<const ViewOverlays> overlays_of(const View& view) {
    ViewOverlays overlays;
    Internals::add_debug_overlays(view.debug, overlays);
    add_selection(view, overlays);
    if (overlays.shapes.empty() && !overlays.text && overlays.selected_entities.empty()) return nullptr;
    return std::make_shared<const ViewOverlays>(std::move(overlays));
}

ViewExtras make_extras(const View& view) {
    const uvec2 size(view.size.width, view.size.height);
    ViewExtras extras{.id = view.id, .camera_cut = view.camera_cut, .overlays = overlays_of(view)};
    if (view.previous_camera) extras.previous = make_view_proxy(*view.previous_camera, view.size);
    if (view.capture) {
        extras.capture = Internals::capture_data(view.capture);
        // Such a view is often drawn only now and then, and must not take over the history of another.
        if (!extras.id) extras.id = ~std::uint64_t{reinterpret_cast<std::uintptr_t>(extras.capture.get())};
        if (const uvec2 held = extras.capture->size; held != size) {
            fail("the size is {}x{}, but its capture texture is {}x{}; make them equal", size.x, size.y, held.x,
                 held.y);
        }
    }
    for (const auto& [x, y] : view.picks) {
        if (x >= size.x || y >= size.y) fail("the pick ({}, {}) lies outside the view of {}x{}", x, y, size.x, size.y);
        extras.picks.emplace_back(x, y);
    }
    return extras;
}

/// What is drawn for a view: if it is distorted, its source.
ViewProxy drawn_view(const ViewProxy& view, const ViewExtras& extras) {
    return extras.distortion ? source_view(view, *extras.distortion) : view;
}

uint style_of(const Settings& wanted, std::vector<Settings>& styles) {
    const RenderSettings& values = Internals::values(wanted);
    if (!styles.empty() && &Internals::values(styles.back()) == &values) return uint(styles.size() - 1);
    const auto known = std::ranges::find(styles, values, Internals::values);
    if (known != styles.end()) return uint(known - styles.begin());
    styles.push_back(wanted);
    return uint(styles.size() - 1);
}

/// Adds the runs of an entity whose model has nodes with classes of their own.
void add_node_classes(const scene::World& world, uint entity, uint entity_class, std::vector<uvec3>& runs) {
    const scene::Node& node = world[entity];
    const std::vector<scene::Piece>& pieces = world.flat(entity)->pieces;
    for (uint offset = 0; offset < node.id_count; ++offset) {
        const scene::NodeEntry* entry = node.node_edits()->class_entry(pieces[offset % pieces.size()].node);
        const uvec3 run(node.first_id + offset, node.first_id + offset + 1,
                        entry != nullptr ? entry->class_id : entity_class);
        if (!runs.empty() && runs.back().y == run.x && runs.back().z == run.z) {
            ++runs.back().y;
        } else if (run.z != 0) {
            runs.push_back(run);
        }
    }
}

/// The tables that labels are looked up in, which the views of a world share.
class LabelTables {
public:
    void add_to(ViewExtras& extras, const scene::World& world, OutputSet outputs, bool inherits_classes) {
        if (!outputs.has(Output::classes) && !outputs.has(Output::object_position)) return;
        ViewExtras& first = first_views_[{&world, inherits_classes}];
        if (outputs.has(Output::classes) && !first.classes) first.classes = class_runs(world, inherits_classes);
        if (outputs.has(Output::object_position) && !first.object_frames)
            first.object_frames = scene::object_frames(world, inherits_classes);
        extras.classes = first.classes;
        extras.object_frames = first.object_frames;
    }

private:
    std::map<std::pair<const scene::World*, bool>, ViewExtras> first_views_;
};

}  // namespace

bool FrameOrder::has_other_moments() const {
    const auto is_instant = [](const ViewStyle& style) { return style.settings.shutter.is_instant(); };
    return still && (outputs.looks_forward() || !std::ranges::all_of(styles, is_instant));
}

std::shared_ptr<const std::vector<uvec3>> class_runs(const scene::World& world, bool inherits) {
    std::vector<uvec3> runs;
    for (uint entity = 0; entity < world.end(); ++entity) {
        const scene::Node& node = world[entity];
        const uint owner = world.class_owner(entity);
        const uint class_id =
            owner == scene::no_entity || (owner != entity && !inherits) ? 0 : world[owner].extras->class_id;
        if (node.node_edits() && !node.node_edits()->class_entries.empty()) {
            add_node_classes(world, entity, class_id, runs);
        } else if (class_id != 0 && node.id_count > 0) {
            runs.emplace_back(node.first_id, node.first_id + node.id_count, class_id);
        }
        if (const uint id = class_id != 0 ? node.extras->component_id : 0) runs.emplace_back(id, id + 1, class_id);
    }
    std::ranges::sort(runs, {}, [](const uvec3& run) { return run.x; });
    return std::make_shared<const std::vector<uvec3>>(std::move(runs));
}

OutputSet frame_outputs(const std::vector<Output>& outputs) {
    OutputSet set;
    for (const Output output : outputs) set.add(output);
    return set;
}

std::vector<Settings> add_views(FrameOrder& order, std::span<const View> views, const Settings& settings) {
    if (order.outputs.looks_forward() && !order.still)
        fail("real-time frames have neither forward_motion nor forward_occlusion; draw a still");
    std::vector<Settings> styles;
    SettingsChoice choice(settings);
    Sensors sensors(order);
    std::set<std::uint64_t> ids;
    std::set<const TextureData*> captures;
    order.views.reserve(views.size());
    order.extras.reserve(views.size());
    for (std::size_t index = 0; index < views.size(); ++index) {
        const View& view = views[index];
        try {
            const ViewProxy proxy = make_view_proxy(view.camera, view.size);
            ViewExtras& extras = order.extras.emplace_back(make_extras(view));
            sensors.add(view, proxy, extras);
            order.views.push_back(drawn_view(proxy, extras));
            if (extras.previous) extras.previous = drawn_view(*extras.previous, extras);
            extras.style = style_of(choice.of(view), styles);
            check_up_axis(Internals::state(view.scene)->world, Internals::values(styles[extras.style]));
            if (view.exposure && !(*view.exposure > 0 && std::isnormal(*view.exposure))) {
                fail("the exposure is {}, but must be finite and above 0", *view.exposure);
            }
            if (view.id && !ids.insert(*view.id).second) fail("an earlier view has the id {} too", *view.id);
            if (extras.capture && !captures.insert(extras.capture.get()).second) {
                fail("an earlier view captures to the same texture");
            }
        } catch (const Error& error) {
            if (views.size() == 1) throw;
            fail("view {}: {}", index, error.what());
        }
    }
    for (const Settings& style : styles) order.styles.push_back({Internals::values(style)});
    return styles;
}

bool is_fleeting(const FrameOrder& order) {
    const auto lasts = [](const ViewExtras& view) { return view.camera_cut || (view.capture && !view.is_implied); };
    return !order.still && !order.checked && order.outputs.empty() && std::ranges::none_of(order.extras, lasts);
}

scene::StreamingStep streaming_step(const FrameOrder& order, bool must_wait) {
    scene::StreamingStep step{.waits = must_wait || order.still || order.is_warm_up};
    step.views.reserve(order.views.size());
    for (std::size_t index = 0; index < order.views.size(); ++index) {
        step.views.push_back(
            {order.views[index], order.styles[order.extras[index].style].settings.lod.allowed_error()});
    }
    for (const ViewStyle& style : order.styles) {
        step.waits = step.waits || style.settings.streaming.wait;
        step.budget_bytes =
            std::max(step.budget_bytes, std::int64_t(std::ceil(style.settings.streaming.budget * (1 << 20))));
    }
    return step;
}

void place_views(FrameOrder& order, std::span<const View> views, std::span<const RendererSync::SentScene> scenes) {
    const bool has_other_moments = order.has_other_moments();
    LabelTables tables;
    for (std::size_t index = 0; index < views.size(); ++index) {
        const View& view = views[index];
        Box bounds = scenes[index].bounds;
        ViewExtras& extras = order.extras[index];
        ViewProxy& proxy = order.views[index];
        if (has_other_moments && !extras.previous && !extras.is_implied) extras.previous = proxy;
        fit_to_bounds(proxy, bounds);
        const scene::World& world = Internals::state(view.scene)->world;
        proxy.world = scenes[index].world;
        proxy.is_z_up = world.is_z_up();
        if (extras.is_implied) continue;
        // An orthographic far plane has been drawn in, but the host reads depth by the one that it chose.
        if (order.host && order.host->targets[index].depth.image != VK_NULL_HANDLE && view.camera.far_plane) {
            proxy.lens.far = *view.camera.far_plane;
        }
        if (has_other_moments) bounds.add(scenes[index].marked_bounds);
        if (extras.previous) fit_to_bounds(*extras.previous, bounds);
        if (order.measures_objects) extras.id_end = world.id_end();
        tables.add_to(extras, world, order.outputs, order.styles[extras.style].settings.labels.inherit_classes);
    }
}

}  // namespace oriel::inline v1
